/* Clusters, by the rules for extended grapheme clusters in Unicode Standard Annex #29. */
#include "text/clusters.h"

#include "text/cluster_tables.h"

enum { FIRST_MARK = 0x300, JOINER = 0x200D };

/* `first` starts the cluster that `previous` ends, or is 0 where no cluster can go on. */
static bool continues(uint32_t first, gk_symbol previous, uint32_t next)
{
    if (!first || next < FIRST_MARK)
        return false;
    if (gk_is_flag_letter(next))
        return gk_is_flag_letter(previous.id) && !previous.joined;
    if (gk_ranges_have(gk_extending_table, next))
        return true;
    return previous.id == JOINER && gk_ranges_have(gk_picture_table, first) &&
           gk_ranges_have(gk_picture_table, next);
}

void gk_mark_clusters(gk_symbols *symbols)
{
    uint32_t first = 0;
    gk_symbol previous = {0};
    for (size_t i = 0; i < symbols->count; i++) {
        gk_symbol *at = &symbols->items[i];
        if (at->role == GK_ROLE_CHAR) {
            at->joined = continues(first, previous, at->id);
            first = at->joined ? first : at->id;
            previous = *at;
        } else if (at->role == GK_ROLE_SAMPLE || at->role == GK_ROLE_BREAK) {
            first = 0;
        }
    }
}
