/* Fuzzes the reader of workbooks, and so that of ZIP archives. */
#define FORMAT "xlsx"
#define IS_BINARY true
#include "string_file.h"
