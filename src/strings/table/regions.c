/* The regions that headers name, as in `French (Canada)`. */
#include "strings/table/regions.h"

#include <string.h>

#include "base/names.h"
#include "base/text.h"

static const struct {
    const char *code, *names[6];
} regions[] = {
    {"419", {"Latin America", "Latin American", "LatAm", "LA", "Latinoamérica"}},
    {"eu", {"Europe", "European"}},
    {"ae", {"United Arab Emirates", "UAE"}},
    {"ar", {"Argentina"}},
    {"at", {"Austria"}},
    {"au", {"Australia", "Australian"}},
    {"bd", {"Bangladesh"}},
    {"be", {"Belgium"}},
    {"bg", {"Bulgaria"}},
    {"br", {"Brazil", "Brasil"}},
    {"ca", {"Canada", "Canadian"}},
    {"ch", {"Switzerland", "Swiss"}},
    {"cl", {"Chile"}},
    {"cn", {"China", "PRC", "Mainland", "Mainland China"}},
    {"co", {"Colombia"}},
    {"cz", {"Czechia", "Czech Republic"}},
    {"de", {"Germany", "Deutschland"}},
    {"dk", {"Denmark"}},
    {"eg", {"Egypt"}},
    {"es", {"Spain", "España", "Castilian"}},
    {"fi", {"Finland"}},
    {"fr", {"France"}},
    {"gb", {"United Kingdom", "UK", "Great Britain", "British"}},
    {"gr", {"Greece"}},
    {"hk", {"Hong Kong", "香港"}},
    {"hr", {"Croatia"}},
    {"hu", {"Hungary"}},
    {"id", {"Indonesia"}},
    {"il", {"Israel"}},
    {"in", {"India"}},
    {"ir", {"Iran"}},
    {"it", {"Italy", "Italia"}},
    {"jp", {"Japan", "日本"}},
    {"kr", {"Korea", "South Korea"}},
    {"mx", {"Mexico", "México", "Mexican"}},
    {"my", {"Malaysia"}},
    {"nl", {"Netherlands"}},
    {"no", {"Norway"}},
    {"ph", {"Philippines"}},
    {"pk", {"Pakistan"}},
    {"pl", {"Poland"}},
    {"pt", {"Portugal"}},
    {"ro", {"Romania"}},
    {"ru", {"Russia"}},
    {"sa", {"Saudi Arabia"}},
    {"se", {"Sweden"}},
    {"sg", {"Singapore"}},
    {"sk", {"Slovakia"}},
    {"th", {"Thailand"}},
    {"tr", {"Turkey", "Türkiye"}},
    {"tw", {"Taiwan", "台灣", "台湾"}},
    {"ua", {"Ukraine"}},
    {"us", {"United States", "USA", "American"}},
    {"vn", {"Vietnam"}},
};

/* Regions that are known only by their codes. */
static const char others[] = "by dz ee ie iq jo kw lb li lt lu lv ma mo nz qa rs si tn uk za";
static const char latin_america[] = "ar bo cl co cr cu do ec gt hn mx ni pa pe pr py sv uy ve";

const char *gk_region_at(const char *text, const char **rest)
{
    const char *found = NULL;
    *rest = text;
    for (size_t i = 0; i < GK_COUNT(regions); i++) {
        const char *const *next = regions[i].names;
        for (const char *name = regions[i].code; name; name = *next++) {
            const char *after = gk_after_loosely(text, name);
            if (after && after > *rest) {
                *rest = after;
                found = regions[i].code;
            }
        }
    }
    return found;
}

bool gk_region_is_known(const char *code)
{
    for (size_t i = 0; i < GK_COUNT(regions); i++)
        if (gk_equal(regions[i].code, code))
            return true;
    return gk_region_is_in_latin_america(code) || (strlen(code) == 2 && strstr(others, code));
}

bool gk_region_is_in_latin_america(const char *code)
{
    return strlen(code) == 2 && strstr(latin_america, code);
}
