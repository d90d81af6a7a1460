/* Fuzzes an entry of `chars`: code points, ranges and the names of sets. */
#include <stdlib.h>

#include "charset/charset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void ignore(void *user, const gk_diagnostic *diagnostic)
{
    (void)user, (void)diagnostic;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gk_buffer text = {0};
    gk_buffer_add(&text, data, size);
    gk_char_entry entry = {.kind = GK_ENTRY_BARE, .value.text = gk_buffer_text(&text)};
    gk_recipe recipe = {.name = "fuzz", .chars = {&entry, 1}, .missing = GK_MISSING_WARN};
    gk_diag diag = {.handler = ignore};
    gk_cpset *available = gk_cpset_new();
    gk_cpset_add_range(available, 'A', 'z');
    gk_charset_sources sources = {
        .recipe = &recipe,
        .finder = &(gk_finder){.diag = &diag},
        .cache = gk_string_cache_new(),
        .fonts_have = gk_entries_need_fonts(recipe.chars) ? available : NULL,
    };
    gk_charset *charset;
    gk_origins missing = {0};
    gk_status status = gk_charset_resolve(&sources, &charset);
    if (status == GK_OK)
        status = gk_charset_report_missing(charset, available, &diag, &missing);
    if (status != (diag.errors ? GK_BAD_INPUT : GK_OK))
        abort();
    free(missing.items);
    gk_charset_free(charset);
    gk_string_cache_free(sources.cache);
    free(available);
    gk_buffer_free(&text);
    return 0;
}
