/* Fuzzes the reader of Android resources. */
#define FORMAT "android"
#include "string_file.h"
