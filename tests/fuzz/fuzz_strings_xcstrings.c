/* Fuzzes the reader of Xcode's string catalogues. */
#define FORMAT "xcstrings"
#include "string_file.h"
