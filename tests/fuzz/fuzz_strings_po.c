/* Fuzzes the reader of gettext catalogues. */
#define FORMAT "po"
#include "string_file.h"
