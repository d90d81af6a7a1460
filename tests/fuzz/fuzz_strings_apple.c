/* Fuzzes the reader of Apple's .strings. */
#define FORMAT "strings"
#include "string_file.h"
