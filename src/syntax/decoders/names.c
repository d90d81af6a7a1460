/* Finding a built-in decoder by any of its names. */
#include <string.h>

#include "base/text.h"
#include "syntax/decoders/tables.h"

static bool is_spelling_of(const char *given, const char *name, const char *name_end)
{
    for (;; given++, name++) {
        given += strspn(given, "-_ ");
        while (name < name_end && strchr("-_ ", *name))
            name++;
        if (name == name_end)
            return !*given;
        if (gk_lower(*given) != gk_lower(*name))
            return false;
    }
}

bool gk_is_same_encoding_name(const char *a, const char *b)
{
    return is_spelling_of(a, b, b + strlen(b));
}

const gk_decoder *gk_decoder_find(const char *name)
{
    for (size_t i = 0; i < gk_decoder_count; i++) {
        for (const char *known = gk_decoders[i].names; *known;) {
            const char *end = known + strcspn(known, " ");
            if (is_spelling_of(name, known, end))
                return &gk_decoders[i];
            known = *end ? end + 1 : end;
        }
    }
    return NULL;
}
