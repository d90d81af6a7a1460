/* How often an atlas's string files use each of its characters. */
#include <stdlib.h>

#include "charset/resolved.h"

/* `unlisted` has the wanted characters that are not yet in the list. */
static gk_status add_count(gk_cpset *unlisted, gk_char_count item, gk_char_counts *counts)
{
    if (!item.count && !gk_cpset_has(unlisted, item.codepoint))
        return GK_OK;
    gk_cpset_remove(unlisted, item.codepoint);
    return GK_PUSH(counts, item);
}

static gk_status add_request(const gk_request *request, gk_cpset *unlisted, gk_char_counts *counts)
{
    for (size_t i = 0; i < request->ranges.count; i++) {
        gk_range range = request->ranges.items[i];
        for (uint32_t codepoint = range.first; codepoint <= range.last; codepoint++)
            GK_TRY(add_count(unlisted, (gk_char_count){codepoint, 0}, counts));
    }
    for (size_t i = 0; i < request->uses.count; i++) {
        gk_use use = request->uses.items[i];
        GK_TRY(add_count(unlisted, (gk_char_count){use.codepoint, use.count}, counts));
    }
    return GK_OK;
}

gk_status gk_charset_add_counts(const gk_charset *charset, gk_char_counts *counts)
{
    gk_cpset *unlisted = gk_cpset_new();
    if (!unlisted)
        return GK_NO_MEMORY;
    *unlisted = charset->wanted;
    gk_status status = GK_OK;
    for (size_t i = 0; i < charset->requests.list.count && status == GK_OK; i++)
        status = add_request(&charset->requests.list.items[i], unlisted, counts);
    free(unlisted);
    return status;
}
