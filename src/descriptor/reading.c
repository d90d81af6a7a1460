/* Reporting the flaws of a descriptor: as errors in our own files, and as warnings in others. */
#include "descriptor/reading.h"

#include "base/buffer.h"

static const char *const outcomes[] = {
    [GK_FLAW_FRACTION] = "every such number is rounded",
    [GK_FLAW_INFO_FIELD] = "it does not affect the text, so it is ignored",
    [GK_FLAW_REPEATED_FIELD] = "the last one is used",
    [GK_FLAW_REPEATED_PAGE] = "the last one is used",
    [GK_FLAW_REPEATED_GLYPH] = "the last one is used",
    [GK_FLAW_PAGE_COUNT] = "the ones in the file are used",
    [GK_FLAW_GLYPH_COUNT] = "the ones in the file are used",
    [GK_FLAW_PAIR_COUNT] = "the ones in the file are used",
    [GK_FLAW_BLOCK_SIZE] = "the real size is used",
    [GK_FLAW_TRAILING_BYTES] = "the rest of the file is ignored",
};

gk_status gk_reading_flaw(gk_reading *reading, gk_flaw flaw, const gk_place *place,
                          const char *format, ...)
{
    if (reading->warned_of >> flaw & 1)
        return GK_OK;
    reading->warned_of |= 1U << flaw;
    gk_buffer fault = {0};
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&fault, format, values);
    va_end(values);

    gk_place at = place ? *place : gk_reading_place(reading);
    gk_status status = gk_buffer_status(&fault);
    if (status == GK_OK && reading->forgives)
        gk_warning(reading->diag, at, "odd-descriptor", "%s; %s", fault.bytes, outcomes[flaw]);
    else if (status == GK_OK)
        status = gk_error(reading->diag, at, "bad-descriptor", "%s", fault.bytes);
    gk_buffer_free(&fault);
    return status;
}
