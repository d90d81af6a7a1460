#!/usr/bin/env bash
# Usage: smoke_test.sh FOLDER COMMAND...
# Tries a released program on its own system. FOLDER has the inputs of tests/pinned/atlases.yaml,
# and in expected/ what the Linux program baked from them. A program's path must be absolute.
set -euo pipefail

cd "$1"
shift
"$@" --version
rm -rf out
"$@" build atlases.yaml
diff -r expected out
"$@" check atlases.yaml
echo "all $(find out -type f | wc -l) files are the same as on Linux"
