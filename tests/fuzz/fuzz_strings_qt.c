/* Fuzzes the reader of Qt translations. */
#define FORMAT "qt"
#include "string_file.h"
