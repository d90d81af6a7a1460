/* Fuzzes the reader of YAML string files. */
#define FORMAT "yaml"
#include "string_file.h"
