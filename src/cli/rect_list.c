/* The input of `glyphkiln pack`: one WIDTH HEIGHT a line. */
#include "cli/rect_list.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/encoding.h"

enum { MOST_BYTES_QUOTED = 40 };

typedef struct reader {
    const char *at, *end;
    gk_locator locator;
    gk_diag *diag;
} reader;

/* Pasted text brings no-break and ideographic spaces, and joined files bring byte order marks. */
static bool is_blank(uint32_t c)
{
    return c == ' ' || c == '\t' || c == 0xA0 || c == 0x3000 || c == 0xFEFF;
}

/* Moves over blanks, or over what is not blank, within the line. */
static const char *skip(reader *in, bool blanks)
{
    while (in->at < in->end && *in->at != '\n') {
        uint32_t c;
        size_t size = gk_utf8_decode(in->at, in->end, &c);
        if (is_blank(c) != blanks)
            break;
        in->at += size;
    }
    return in->at;
}

static bool ends_line(const reader *in)
{
    return in->at == in->end || *in->at == '\n';
}

/* Reports the word from `start` up to where the reader stands. */
static gk_status refuse(reader *in, const char *start, const char *code, const char *subject,
                        const char *complaint)
{
    size_t size = (size_t)(in->at - start);
    size_t shown = gk_utf8_check(start, GK_MIN(size, MOST_BYTES_QUOTED));
    return gk_error(in->diag, gk_locate(&in->locator, start), code, "%s \"%.*s%s\" %s", subject,
                    (int)shown, start, shown < size ? "..." : "", complaint);
}

static gk_status read_side(reader *in, const char *subject, int32_t *side)
{
    const char *start = in->at, *end = skip(in, false);
    const char *digits = start + (*start == '-' || *start == '+'), *at = digits;
    for (*side = 0; at < end && gk_is_digit(*at); at++)
        *side = GK_MIN(*side * 10 + (*at - '0'), GK_MAX_SIDE + 1);
    if (at == digits || at < end)
        return refuse(
            in, start, "bad-rectangle", subject,
            "is not a whole number; write WIDTH HEIGHT with a space between, as in 20 30");
    if (*start == '-' && *side > 0)
        return refuse(in, start, "bad-value", subject, "is negative; it must be 0 or more");
    _Static_assert(GK_MAX_SIDE == 16384, "the message names the limit");
    if (*side > GK_MAX_SIDE)
        return refuse(in, start, "bad-value", subject, "is over the limit of 16384");
    skip(in, true);
    return GK_OK;
}

static gk_status read_line(reader *in, cli_rect *rect)
{
    GK_TRY(read_side(in, "the width", &rect->width));
    if (ends_line(in))
        return gk_error(in->diag, gk_locate(&in->locator, in->at), "bad-rectangle",
                        "the height is missing; write WIDTH HEIGHT, as in 20 30");
    GK_TRY(read_side(in, "the height", &rect->height));
    if (ends_line(in))
        return GK_OK;
    const char *extra = in->at;
    skip(in, false);
    return refuse(in, extra, "bad-rectangle", "the word",
                  "follows the height; write only WIDTH HEIGHT on each line");
}

gk_status cli_read_rects(gk_buffer *text, const char *file, gk_diag *diag, cli_rects *rects)
{
    GK_TRY(gk_text_decode(text, NULL, file, "save the list as UTF-8", diag));
    const char *start = gk_buffer_text(text);
    reader in = {start, start + text->size, {.text = start, .place.file = file}, diag};
    for (int line = 1; in.at < in.end; line++) {
        skip(&in, true);
        if (!ends_line(&in)) {
            cli_rect rect = {.line = line};
            if (rects->count == GK_MAX_RECTS)
                return gk_error(diag, gk_locate(&in.locator, in.at), "limit",
                                "the list is over the limit of %d rectangles; pack fewer at a time",
                                GK_MAX_RECTS);
            GK_TRY(read_line(&in, &rect));
            GK_TRY(GK_PUSH(rects, rect));
        }
        in.at += in.at < in.end;
    }
    return GK_OK;
}
