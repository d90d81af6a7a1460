/* The codes of warnings and notes, and sets of them. */
#include "base/codes.h"

#include "base/text.h"

/* A new code goes here, under "code" in the JSON Schema, and in docs/commands.md. test_allow.py
 * finds one that was forgotten. */
/* clang-format off */
const char *const gk_allowable_codes[] = {
    "decomposed-text",
    "default-weight",
    "depfile",
    "empty",
    "empty-range",
    "engine-glyphs",
    "engine-kerning",
    "engine-limit",
    "engine-pages",
    "guessed-character",
    "guessed-face",
    "image-in-field",
    "image-name",
    "inherited",
    "left-over",
    "missing-character",
    "missing-variant",
    "moved-aside",
    "named-here",
    "needs-shaping",
    "never-baked",
    "no-counterpart",
    "no-effect",
    "no-text",
    "not-by-use",
    "odd-descriptor",
    "odd-sheet",
    "off-grid",
    "other-freetype",
    "other-viewer",
    "overflow",
    "packed-afresh",
    "pages-unread",
    "partial-range",
    "picture-shrunk",
    "plural",
    "read-as-text",
    "repack",
    "repeated-pair",
    "replaced-key",
    "shared-copy",
    "stray-line",
    "texture-memory",
    "unpaintable",
    "unplaced-icon",
    "unused-box",
    "unused-image",
    "watching",
    "wrong-encoding",
    NULL,
};
/* clang-format on */

_Static_assert(GK_COUNT(gk_allowable_codes) - 1 <= 8 * sizeof(gk_code_set), "a bit for each code");

gk_code_set gk_code_bit(const char *code)
{
    int index = gk_name_index(gk_allowable_codes, code);
    return index < 0 ? 0 : (gk_code_set)1 << index;
}
