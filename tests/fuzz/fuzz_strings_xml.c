/* Fuzzes the reader of other XML. */
#define FORMAT "xml"
#include "string_file.h"
