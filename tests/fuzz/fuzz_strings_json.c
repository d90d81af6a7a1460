/* Fuzzes the reader of JSON and ARB. */
#define FORMAT "arb"
#include "string_file.h"
