/* Fuzzes the reader of XLIFF. */
#define FORMAT "xliff"
#include "string_file.h"
