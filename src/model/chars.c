/* The names of the letter cases. */
#include "model/chars.h"

const char *const gk_case_names[] = {"upper", "lower", NULL};
