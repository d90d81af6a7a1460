/* Single codes of older character sets, as fonts and BMFont's settings hold them. */
#include "syntax/code_pages.h"

#include "base/utf8.h"

const char *gk_windows_encoding(int32_t charset)
{
    static const struct {
        int32_t charset;
        const char *name;
    } pages[] = {
        {2, NULL},       {77, "MACINTOSH"}, {128, "CP932"},  {129, "CP949"},
        {134, "GBK"},    {136, "BIG5"},     {161, "CP1253"}, {162, "CP1254"},
        {163, "CP1258"}, {177, "CP1255"},   {178, "CP1256"}, {186, "CP1257"},
        {204, "CP1251"}, {222, "CP874"},    {238, "CP1250"}, {255, "CP437"},
    };
    for (size_t i = 0; i < GK_COUNT(pages); i++)
        if (pages[i].charset == charset)
            return pages[i].name;
    return "CP1252";
}

gk_status gk_decode_one(const gk_decoder *decoder, uint32_t code, uint32_t *codepoint)
{
    char bytes[4];
    size_t size = 0, taken;
    for (int shift = 24; shift >= 0; shift -= 8)
        if (code >> shift)
            bytes[size++] = (char)(code >> shift & 0xFF);
    gk_buffer text = {0};
    gk_status status = size ? gk_decoder_run(decoder, bytes, size, &text, &taken) : GK_OK;
    if (status != GK_OK || !text.size || taken < size ||
        gk_utf8_decode(text.bytes, text.bytes + text.size, codepoint) != text.size)
        *codepoint = 0;
    gk_buffer_free(&text);
    return status;
}
