/* Clusters: the characters that a reader sees as one, such as a letter with its marks. */
#pragma once

#include "text/symbols.h"

/* Sets `joined` on the characters that continue a cluster. A tag between them does not count. */
void gk_mark_clusters(gk_symbols *symbols);
