"""Looking at what a command left on disk."""


def contents(folder):
    """Maps the name of each file, hidden ones too, to its bytes."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def identities(folder):
    """Maps each file's name to what changes when it is written or replaced."""
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.iterdir()}
