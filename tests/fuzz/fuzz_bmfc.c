/* Any bytes must give a diagnostic, or a config that the config reader accepts. */
#include <stdlib.h>
#include <string.h>

#include "config/bmfc/bmfc.h"
#include "config/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A config has no way to keep {locale} or {char} in a file's name as text. */
static bool names_a_placeholder(const gk_bmfc *bmfc)
{
    for (size_t i = 0; i < bmfc->icons.count; i++)
        if (strstr(bmfc->icons.items[i].file.text, "{locale}") ||
            strstr(bmfc->icons.items[i].file.text, "{char}"))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gk_bmfc bmfc;
    gk_buffer text = {0};
    gk_recipes recipes = {0};
    gk_diag diag = {0};
    if (gk_bmfc_read((const char *)bytes, size, "a.bmfc", &diag, &bmfc) != GK_OK) {
        if (!diag.errors)
            abort();
    } else if (!names_a_placeholder(&bmfc)) {
        gk_bmfc_font font = {.path = gk_bmfc_needs_font(&bmfc) ? "a.ttf" : NULL};
        for (size_t i = 0; i < bmfc.icons.count; i++)
            bmfc.icons.items[i].measured = i % 2;
        if (gk_bmfc_write(&bmfc, &font, &diag, &text) != GK_OK ||
            gk_config_parse(text.bytes, text.size, "a.yaml", NULL, &bmfc.arena,
                            &(gk_diag){.strict = true}, &recipes) != GK_OK)
            abort();
    }
    free(recipes.items);
    gk_buffer_free(&text);
    gk_bmfc_free(&bmfc);
    return 0;
}
