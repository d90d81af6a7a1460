/* Choosing a font's character map, and turning one in an older character set into Unicode. */
#include "font/charmap.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/code_pages.h"

#include FT_BDF_H
#include FT_TRUETYPE_TABLES_H
#include FT_WINFONTS_H

/* How the codes of a character map become Unicode. */
typedef struct charset {
    bool is_known;
    const gk_decoder *decoder; /* NULL when codes stay as they are */
    uint32_t added_bits;       /* turn a row and a cell of a 94 by 94 set into their EUC code */
    bool is_jis_roman;         /* ¥ and ‾ stand in the places of \ and ~ */
} charset;

static charset charset_named(const char *encoding)
{
    const gk_decoder *decoder = encoding ? gk_decoder_find(encoding) : NULL;
    return (charset){.is_known = decoder || !encoding, .decoder = decoder};
}

/* X11 names a set by two fields, as in "JISX0208.1983" and "0", or "KOI8" and "R". */
static charset x11_charset(const char *registry, const char *encoding)
{
    static const struct {
        const char *registry, *encoding;
        uint32_t added_bits;
    } sets[] = {
        {"jisx0208", "euc-jp", 0x8080},   {"jisc6226", "euc-jp", 0x8080},
        {"jisx0212", "euc-jp", 0x8F8080}, {"jisx0201", "cp932", 0},
        {"gb2312", "gbk", 0x8080},        {"ksc5601", "euc-kr", 0x8080},
        {"ksx1001", "euc-kr", 0x8080},
    };
    char standard[32], whole[64];
    snprintf(standard, sizeof standard, "%.*s", (int)strcspn(registry, "."), registry);
    snprintf(whole, sizeof whole, "%s-%s", standard, encoding);
    for (size_t i = 0; i < GK_COUNT(sets); i++) {
        /* Other encodings of these standards, such as Johab, are not in rows and cells. */
        if (gk_equal_nocase(standard, sets[i].registry) &&
            (gk_equal(encoding, "0") || gk_equal(encoding, "1")))
            return (charset){true, gk_decoder_find(sets[i].encoding), sets[i].added_bits,
                             .is_jis_roman = !sets[i].added_bits};
    }
    if (gk_equal_nocase(standard, "fontspecific") || gk_equal_nocase(encoding, "fontspecific"))
        return charset_named(NULL);
    /* As in "iso8859-2", "microsoft-cp1251" and "big5-0". */
    const char *names[] = {whole, encoding, standard};
    charset found = {0};
    for (size_t i = 0; i < GK_COUNT(names) && !found.is_known; i++)
        found = charset_named(names[i]);
    return found;
}

static charset charset_of(FT_Face ft, FT_CharMap map)
{
    FT_WinFNT_HeaderRec header;
    const char *encoding, *registry;
    if (FT_Get_WinFNT_Header(ft, &header) == 0)
        return charset_named(gk_windows_encoding(header.charset));
    switch (map->encoding) {
    case FT_ENCODING_SJIS:
        return charset_named("cp932");
    case FT_ENCODING_PRC:
        return charset_named("gbk");
    case FT_ENCODING_BIG5:
        return charset_named("big5");
    case FT_ENCODING_WANSUNG:
        return charset_named("cp949");
    case FT_ENCODING_APPLE_ROMAN:
        return charset_named("macintosh");
    default:
        if (FT_Get_BDF_Charset_ID(ft, &encoding, &registry) == 0 && encoding && registry)
            return x11_charset(registry, encoding);
        /* The codes of a PCF font that declares no set stay as they are. */
        return (charset){.is_known = !FT_IS_SCALABLE(ft) && !FT_IS_SFNT(ft)};
    }
}

/* The PC's screen fonts have pictures in the places of the control characters. 0 for none. */
static uint32_t pc_picture(uint32_t code)
{
    static const uint16_t pictures[] = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
    return code == 0x7F ? u'⌂' : code && code < ' ' ? pictures[code] : 0;
}

/* Sets *codepoint to 0 for a code that the set leaves undefined. */
static gk_status convert_code(charset set, uint32_t code, uint32_t *codepoint)
{
    *codepoint = code;
    if (set.is_jis_roman && (code == '\\' || code == '~'))
        *codepoint = code == '~' ? u'‾' : u'¥';
    else if (gk_is_control(code) && code < 0x80 && set.decoder == gk_decoder_find("cp437"))
        *codepoint = pc_picture(code);
    else if (set.decoder)
        return gk_decode_one(set.decoder, code > 0xFF ? code | set.added_bits : code, codepoint);
    return GK_OK;
}

static gk_status convert(gk_font *font, charset set)
{
    enum { LAST_CODE = 0xFFFF };
    FT_Face ft = gk_font_ft(font);
    FT_UInt glyph;
    FT_ULong code = FT_Get_First_Char(ft, &glyph);
    while (glyph && code <= LAST_CODE) {
        uint32_t codepoint;
        GK_TRY(convert_code(set, (uint32_t)code, &codepoint));
        if (gk_can_have_glyph(codepoint))
            GK_TRY(GK_PUSH(&font->converted, (gk_mapped_char){codepoint, glyph}));
        FT_ULong next = FT_Get_Next_Char(ft, code, &glyph);
        if (next <= code)
            break;
        code = next;
    }
    gk_sort(font->converted.items, font->converted.count, sizeof(gk_mapped_char),
            gk_mapped_char_compare);
    return GK_OK;
}

static gk_status refuse(const gk_font *font, gk_diag *diag)
{
    gk_located_text file = font->entry->file;
    const char *encoding, *registry;
    if (FT_Get_BDF_Charset_ID(gk_font_ft(font), &encoding, &registry) == 0 && encoding && registry)
        return gk_error(diag, file.place, "bad-font",
                        "%s has no characters that glyphkiln knows in its character set, "
                        "%.40s-%.40s; use the ISO10646-1 (Unicode) version of the font",
                        file.text, registry, encoding);
    return gk_error(diag, file.place, "bad-font",
                    "%s has no character map in Unicode, or in an older set that glyphkiln knows",
                    file.text);
}

gk_status gk_font_choose_charmap(gk_font *font, gk_diag *diag)
{
    /* A Unicode map with no format is one that FreeType guessed from glyph names. */
    FT_Face ft = gk_font_ft(font);
    if (!ft->charmap || (FT_IS_SFNT(ft) && FT_Get_CMap_Format(ft->charmap) < 0))
        font->is_symbol = FT_Select_Charmap(ft, FT_ENCODING_MS_SYMBOL) == 0;
    if (ft->charmap)
        return GK_OK;
    /* Windows' maps come last, and hold more than the Macintosh's. */
    for (int i = ft->num_charmaps; i-- > 0 && !font->converted.count;) {
        charset set = charset_of(ft, ft->charmaps[i]);
        if (set.is_known && FT_Set_Charmap(ft, ft->charmaps[i]) == 0)
            GK_TRY(convert(font, set));
    }
    return font->converted.count ? GK_OK : refuse(font, diag);
}
