/* Fuzzes the reader of CSV and TSV. */
#define FORMAT "csv"
#include "string_file.h"
