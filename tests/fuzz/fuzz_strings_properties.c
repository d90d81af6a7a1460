/* Fuzzes the reader of Java's .properties. */
#define FORMAT "properties"
#include "string_file.h"
