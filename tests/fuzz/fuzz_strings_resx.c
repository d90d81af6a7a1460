/* Fuzzes the reader of .resx files. */
#define FORMAT "resx"
#include "string_file.h"
