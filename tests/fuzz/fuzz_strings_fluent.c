/* Fuzzes the reader of Fluent. */
#define FORMAT "fluent"
#include "string_file.h"
