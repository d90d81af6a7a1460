/* HTML's entities, such as `&hellip;` and `&#9733;`. */
#include "syntax/html.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/encoding.h"
#include "syntax/html_names.h"

/* `digits` follows the `&#`. */
static size_t read_number(const char *digits, uint32_t *codepoint)
{
    bool is_hex = gk_lower(*digits) == 'x';
    size_t count = gk_read_digits(digits + is_hex, is_hex ? 16 : 10, 8, codepoint);
    if (!count || digits[is_hex + count] != ';' || !gk_is_scalar(*codepoint))
        return 0;
    /* HTML takes `&#133;` for the character that has this byte in Windows. */
    if (*codepoint <= UINT8_MAX)
        *codepoint = gk_western_character((uint8_t)*codepoint);
    return 1;
}

static int compare_with_name(const void *name, const void *item)
{
    return strcmp(name, gk_html_letters + ((const gk_html_name *)item)->name);
}

size_t gk_html_entity(const char *at, uint32_t codepoints[2])
{
    if (*++at == '#')
        return read_number(at + 1, codepoints);
    char name[GK_LONGEST_ENTITY] = {0};
    for (size_t i = 0; i + 1 < sizeof name && (gk_is_letter(*at) || gk_is_digit(*at)); i++)
        name[i] = *at++;
    const gk_html_name *found = *at == ';' ? gk_find_sorted(name, gk_html_names, gk_html_name_count,
                                                            sizeof *found, compare_with_name)
                                           : NULL;
    if (!found)
        return 0;
    codepoints[0] = found->first;
    codepoints[1] = found->second;
    return found->second ? 2 : 1;
}
