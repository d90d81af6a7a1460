"""Checks that no object file calls a C library function whose result differs between systems.

    check_imports.py NM ARCHIVE...
"""

import re
import subprocess
import sys
from collections.abc import Iterator

# Each pattern, and what to use in its place. sqrt, floor, ceil, round, fmod and fabs are exact.
BANNED = (
    (r"(a?(sin|cos|tan)h?|atan2|sincos(pi)?|hypot|cbrt|pow|exp(2|10|m1)?|log(2|10|1p)?|erfc?"
     r"|[lt]gamma)[fl]?", "base/maths.h"),
    (r"qsort(_[rs])?", "gk_sort"),
    (r"strto(d|f|ld)|atof|v?[fs]?scanf", "gk_parse_decimal"),
    (r"s?rand(om)?(_r)?|[dlm]rand48", "a generator of our own"),
    (r"strcoll|strxfrm|strn?casecmp", "base/text.h"),
)
# The forms that C libraries give a name, such as __isoc99_sscanf, __pow_finite and _sin.
DECORATION = re.compile(r"^_*(imp_+|isoc\d+_|mingw_)?|(_finite|_stret)?(@.*)?$")
IMPORT = re.compile(r"(.*): +U (\S+)")


def faults(listing: str) -> Iterator[str]:
    """Reads the output of `nm -A -u`."""
    imports = IMPORT.findall(listing)
    if not imports:
        yield "nm listed no imports"
    for place, symbol in imports:
        name = DECORATION.sub("", symbol)
        for pattern, replacement in BANNED:
            if re.fullmatch(pattern, name):
                yield f"{place}: {name} differs between systems; use {replacement}"


def main() -> int:
    nm, *archives = sys.argv[1:]
    found = list(faults(subprocess.check_output([nm, "-A", "-u", *archives], text=True)))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
