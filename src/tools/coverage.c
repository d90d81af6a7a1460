/* How much of a named set a font or an atlas has. */
#include "tools/coverage.h"

#include <stdlib.h>

#include "charset/sets.h"

gk_status gk_share_of_set(const gk_cpset *coverage, size_t set, gk_share *share)
{
    gk_cpset *members = gk_cpset_new();
    if (!members)
        return GK_NO_MEMORY;
    gk_set_add(set, members);
    share->size = gk_cpset_count(members);
    gk_cpset_intersect(members, coverage);
    share->had = gk_cpset_count(members);
    free(members);
    return GK_OK;
}
