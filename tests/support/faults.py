"""Running the command under strace, which kills it at a chosen system call or makes that fail."""

import os
import subprocess

# The leak checker needs ptrace for itself.
UNDER_STRACE = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}


def call_names(call):
    """Some processors have only the ...at forms."""
    return f"/^{call}(at2?)?$"


def traced(kiln, *options, flags=()):
    """Builds font.yaml, and writes strace's log to trace.txt."""
    command = ["strace", "-o", "trace.txt", *options, kiln.command, "build", "-q", "font.yaml"]
    return subprocess.run([*command, *flags], cwd=kiln.dir, env={**os.environ, **UNDER_STRACE},
                          capture_output=True, text=True)
