/* Fuzzes the reader of Unity's string tables. */
#define FORMAT "unity"
#include "string_file.h"
