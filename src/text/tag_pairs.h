/* Finding which tags of a string belong together. */
#pragma once

#include "text/parts.h"

/* Turns each two lone tags that form a pair into an opening and a closing one. */
gk_status gk_pair_tags(gk_parts *parts);
