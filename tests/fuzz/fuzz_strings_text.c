/* Fuzzes the reader of plain text, and the encodings. */
#define FORMAT "text"
#include "string_file.h"
