/* Which language a column's header names. */
#include "strings/table/language.h"

#include <string.h>

#include "base/names.h"
#include "base/text.h"
#include "strings/table/regions.h"

/* Names that spreadsheets use in place of tags. */
static const struct {
    const char *tag, *names[16];
} languages[] = {
    {"ar", {"Arabic"}},
    {"be", {"Belarusian"}},
    {"bg", {"Bulgarian"}},
    {"bn", {"Bengali", "Bangla"}},
    {"ca", {"Catalan"}},
    {"cs", {"Czech"}},
    {"da", {"Danish"}},
    {"de", {"German", "Deutsch"}},
    {"el", {"Greek"}},
    {"en", {"English", "英語", "英语", "英文"}},
    {"es", {"Spanish", "Español"}},
    {"es-419", {"LatAm"}},
    {"et", {"Estonian"}},
    {"fa", {"Persian"}},
    {"fi", {"Finnish"}},
    {"fil", {"Filipino", "Tagalog"}},
    {"fr", {"French", "Français"}},
    {"he", {"Hebrew"}},
    {"hi", {"Hindi"}},
    {"hr", {"Croatian"}},
    {"hu", {"Hungarian"}},
    {"id", {"Indonesian"}},
    {"it", {"Italian", "Italiano"}},
    {"ja", {"Japanese", "日本語", "日语", "日文", "jp", "jpn"}},
    {"ko", {"Korean", "한국어", "韓国語", "韩语", "韩文", "koreana", "kr"}},
    {"lt", {"Lithuanian"}},
    {"lv", {"Latvian"}},
    {"ms", {"Malay"}},
    {"nb", {"Norwegian", "no"}},
    {"nl", {"Dutch"}},
    {"pl", {"Polish", "Polski"}},
    {"pt", {"Portuguese", "Português"}},
    {"pt-BR", {"Brazilian", "Brazilian Portuguese", "Portuguese (Brazil)"}},
    {"ro", {"Romanian"}},
    {"ru", {"Russian", "Русский"}},
    {"sk", {"Slovak"}},
    {"sl", {"Slovenian"}},
    {"sr", {"Serbian"}},
    {"sv", {"Swedish"}},
    {"ta", {"Tamil"}},
    {"th", {"Thai"}},
    {"tr", {"Turkish"}},
    {"uk", {"Ukrainian"}},
    {"ur", {"Urdu"}},
    {"vi", {"Vietnamese"}},
    {"zh", {"Chinese", "中文", "中国語"}},
    {"zh-Hans",
     {"Simplified Chinese", "Chinese Simplified", "Chinese (Simplified)", "schinese", "简体中文",
      "简体", "簡体字", "cn", "chs"}},
    {"zh-Hant",
     {"Traditional Chinese", "Chinese Traditional", "Chinese (Traditional)", "tchinese", "繁體中文",
      "繁体中文", "繁體", "繁体", "繁体字", "tw", "cht"}},
};

static size_t count_letters(const char *at, const char *end, bool digits_too)
{
    const char *start = at;
    while (at < end && (gk_is_letter(*at) || (digits_too && gk_is_digit(*at))))
        at++;
    return (size_t)(at - start);
}

/* `to` is zeroed, and longer than `size`. */
static void copy_lower(char *to, const char *from, size_t size)
{
    for (memcpy(to, from, size); *to; to++)
        *to = (char)gk_lower(*to);
}

/* Any other word of four letters, as in `ja_name`, is a variant. */
static bool is_script(const char *at)
{
    static const char *const scripts[] = {"arab", "cyrl", "hans", "hant",
                                          "jpan", "kore", "latn", NULL};
    char word[5] = {0};
    copy_lower(word, at, 4);
    return gk_name_index(scripts, word) >= 0;
}

static gk_language parse_tag(const char *at, const char *end)
{
    gk_language found = {0};
    while (at < end && *at == ' ')
        at++;
    while (at < end && end[-1] == ' ')
        end--;
    size_t size = count_letters(at, end, false);
    if (size != 2 && size != 3)
        return found;
    copy_lower(found.code, at, size);
    for (at += size; at < end; at += size) {
        bool joined = *at == '-' || *at == '_' || *at == ' ';
        bool spaced = *at++ == ' ';
        size = count_letters(at, end, true);
        if (joined && size == 4 && is_script(at) && !found.script[0] && !found.region[0])
            copy_lower(found.script, at, size);
        else if (joined && (size == 2 || (size == 3 && gk_is_digit(*at))) && !found.region[0])
            copy_lower(found.region, at, size);
        else if (joined && !spaced && size && size < sizeof found.variant && !found.variant[0])
            copy_lower(found.variant, at, size);
        else
            return (gk_language){0};
    }
    return found;
}

static gk_language parse_name_or_tag(const char *text)
{
    for (size_t i = 0; i < GK_COUNT(languages); i++)
        for (const char *const *name = languages[i].names; *name; name++)
            if (gk_equal_loosely(*name, text))
                return parse_tag(languages[i].tag, strchr(languages[i].tag, '\0'));
    return parse_tag(text, strchr(text, '\0'));
}

/* What stands in brackets at the end, as in `Japanese(ja)`. */
static gk_language parse_in_brackets(const char *text)
{
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"（", "）"}};
    for (size_t i = 0; i < GK_COUNT(brackets); i++) {
        if (!gk_ends_with(text, brackets[i][1]))
            continue;
        size_t close = strlen(text) - strlen(brackets[i][1]);
        for (size_t open = close; open--;) {
            if (!gk_starts_with(text + open, brackets[i][0]))
                continue;
            char inside[64] = {0};
            open += strlen(brackets[i][0]);
            memcpy(inside, text + open, GK_MIN(close - open, sizeof inside - 1));
            return parse_name_or_tag(inside);
        }
    }
    return (gk_language){0};
}

static gk_language in_region(const char *tag, const char *region)
{
    gk_language language = parse_tag(tag, strchr(tag, '\0'));
    if (gk_equal(region, "eu"))
        region = gk_equal(language.code, "en") ? "gb" : language.code;
    memcpy(language.region, region, strlen(region) + 1);
    return language;
}

/* Copies as much as fits, with a space for each bracket, comma and dash. */
static void copy_words(char *to, size_t room, const char *from)
{
    static const char *const signs[] = {"(", ")", "[", "]", ",", "/", "（", "）", "–", "—"};
    for (const char *end = to + room - 1; *from && to < end; to++) {
        size_t size = 0;
        for (size_t i = 0; i < GK_COUNT(signs) && !size; i++)
            size = gk_starts_with(from, signs[i]) ? strlen(signs[i]) : 0;
        *to = (char)(size ? ' ' : *from);
        from += GK_MAX(size, 1);
    }
    *to = '\0';
}

/* Reads `French (Canada)`, `French - CA` or `Canadian French`. */
static gk_language parse_name_and_region(const char *text)
{
    char words[80];
    copy_words(words, sizeof words, text);
    const char *after_first, *first_region = gk_region_at(words, &after_first);
    for (size_t i = 0; i < GK_COUNT(languages); i++) {
        for (const char *const *name = languages[i].names; *name; name++) {
            /* A name as short as `no` starts too many other words. */
            if (strlen(*name) < 4)
                continue;
            if (first_region && gk_equal_loosely(after_first, *name))
                return in_region(languages[i].tag, first_region);
            const char *rest = gk_after_loosely(words, *name);
            const char *region = rest ? gk_region_at(rest, &rest) : NULL;
            if (rest && !*rest)
                return region ? in_region(languages[i].tag, region) : parse_name_or_tag(*name);
        }
    }
    return (gk_language){0};
}

gk_language gk_language_parse(const char *text)
{
    gk_language whole = parse_name_or_tag(text);
    if (whole.code[0])
        return whole;
    /* `Spanish (es)` gives a tag, but `English (UK)` is not Ukrainian. */
    gk_language tagged = parse_in_brackets(text), named = parse_name_and_region(text);
    return named.code[0] && !gk_equal(named.code, tagged.code) ? named : tagged;
}

bool gk_language_is_known(const gk_language *language)
{
    for (size_t i = 0; i < GK_COUNT(languages); i++)
        if (gk_equal(languages[i].tag, language->code))
            return true;
    return false;
}

/* The script, which for Chinese the region implies. */
static const char *script_of(const gk_language *language)
{
    static const char *const traditional[] = {"tw", "hk", "mo", NULL};
    if (language->script[0] || !language->region[0] || !gk_equal(language->code, "zh"))
        return language->script;
    return gk_name_index(traditional, language->region) >= 0 ? "hant" : "hans";
}

bool gk_language_is_same(const gk_language *a, const gk_language *b)
{
    return a->code[0] && gk_equal(a->code, b->code) && gk_equal(script_of(a), script_of(b)) &&
           gk_equal(a->region, b->region);
}

/* 2 when two subtags are the same, 1 when one is absent, and 0 when they differ. */
static int agreement(const char *a, const char *b)
{
    return gk_equal(a, b) ? 2 : !*a || !*b;
}

static bool is_region_within(const gk_language *part, const gk_language *whole)
{
    return gk_equal(whole->region, "419") && gk_region_is_in_latin_america(part->region);
}

int gk_language_fit(const gk_language *wanted, const gk_language *column)
{
    if (!wanted->code[0] || !gk_equal(wanted->code, column->code))
        return 0;
    /* A column of plain Chinese is in simplified characters. */
    if (gk_equal(script_of(wanted), "hant") && !*script_of(column))
        return 0;
    /* A suffix such as the one in `ja_notes` means that the column holds something else. */
    if (column->variant[0] && !gk_equal(wanted->variant, column->variant))
        return 0;
    int script = agreement(script_of(wanted), script_of(column));
    int region = agreement(wanted->region, column->region);
    if (script && region)
        return 3 * script + region;
    /* Failing all else, Latin America and one of its countries serve each other. */
    return script && (is_region_within(wanted, column) || is_region_within(column, wanted));
}
