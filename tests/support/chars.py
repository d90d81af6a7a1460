"""Reading what `glyphkiln chars` prints."""


def parse_listing(text):
    """Maps each character but the space to its line."""
    rows = {chr(int(line.split()[0][2:], 16)): line for line in text.splitlines()}
    rows.pop(" ", None)
    return rows


def listing(kiln, *entries, **keys):
    return parse_listing(kiln.run("chars", kiln.config(chars=list(entries), **keys)).stdout)


def asked(kiln, *entries, **keys):
    """The characters that these entries of `chars` ask for, less the space."""
    return set(listing(kiln, *entries, **keys))


def read_file(kiln, name, content, **options):
    """Writes a string file, and returns the characters that it asks for."""
    kiln.write(name, content)
    return asked(kiln, {"file": name, **options})


def refusal_of_file(kiln, name, content, **options):
    kiln.write(name, content)
    return kiln.run("chars", kiln.config(chars=[{"file": name, **options}]), status=2).stderr
