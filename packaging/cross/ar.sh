#!/bin/sh
# Usage: ar.sh ZIG ARGUMENT...
# Runs zig's ar, but makes whole archives where Meson asks for thin ones, which zig cannot link.
zig=$1 mode=$2
shift 2
[ "$mode" = csrDT ] && mode=csrD
exec "$zig" ar "$mode" "$@"
