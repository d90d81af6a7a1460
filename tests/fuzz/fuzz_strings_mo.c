/* Fuzzes the reader of compiled gettext catalogues. */
#define FORMAT "mo"
#define IS_BINARY true
#include "string_file.h"
