/* What can be wrong with one string, and the messages for it. */
#include "bake/strings/faults.h"

#include <string.h>

#include "base/limits.h"

enum { LISTED = 20, LONGEST_QUOTE = 80 };

static const struct {
    gk_severity severity;
    const char *code;
    const char *text; /* follows the string's name, and what is quoted from it */
} faults[] = {
    [GK_FAULT_NO_VARIANT] = {GK_WARNING, "missing-variant",
                             "in a variant that no font has, so the usual glyph is drawn; add a "
                             "font that has this variation sequence"},
    [GK_FAULT_PLURAL_IN_BOX] = {GK_WARNING, "plural",
                                "which chooses among several texts, so the string is not measured; "
                                "give each text a key of its own"},
    [GK_FAULT_TOO_LONG] = {GK_ERROR, "limit",
                           "is over the limit of 100000 characters for a string that is measured "
                           "or shaped; split it, or add `strings: false` to its file's entry"},
    [GK_FAULT_PLURAL_TO_SHAPE] = {GK_ERROR, "plural",
                                  "which chooses among texts that need shaping, and those cannot "
                                  "be shaped ahead; give each text a key of its own"},
    [GK_FAULT_CROSSING_TAGS] =
        {GK_ERROR, "crossing-tags",
         "which closes its tag while an inner one is still open; "
         "right-to-left text can be reordered only if each tag closes inside "
         "the one around it"},
    [GK_FAULT_REORDERED] =
        {GK_ERROR, "reordered-placeholders",
         "which would change places with an earlier placeholder in right-to-left text, so the game "
         "would fill in the wrong values; number them, as %1$s and %2$d, or {0} and {1}"},
    [GK_FAULT_NO_COPY] = {GK_ERROR, "cannot-copy",
                          "must be shaped or broken into lines, but no copy can be written in this "
                          "file's format; copies are written for " GK_FORMATS_WITH_COPIES
                          "; use one of those, or add `strings: false` to the file's entry"},
    [GK_FAULT_NO_SPAN] =
        {GK_ERROR, "cannot-copy",
         "needs shaping, but it has no translation, and a copy cannot change the source text that "
         "the game then shows; add a translation that is not marked fuzzy"},
    [GK_FAULT_ONE_LINE_EACH] =
        {GK_ERROR, "cannot-copy",
         "must be broken into lines, but each line of this file is a string of its own; set "
         "`strings.newline` to the text that the game takes for a line break, such as '\\n'"},
};

_Static_assert(GK_MAX_STRING_LENGTH == 100000, "a message gives this number");

/* The size of as much of the text as a message quotes. */
static int quoted_size(gk_slice text)
{
    return (int)gk_utf8_check(text.text, GK_MIN(text.size, LONGEST_QUOTE));
}

gk_string_name gk_string_label(const gk_string *string)
{
    gk_string_name name = {"this string"};
    gk_slice key = {string->key, strlen(string->key)};
    if (key.size)
        snprintf(name.text, sizeof name.text, "\"%.*s%s\"", quoted_size(key), key.text,
                 key.size > LONGEST_QUOTE ? "..." : "");
    return name;
}

void gk_report_fault(gk_fault_report *report, const gk_string *string, gk_fault fault)
{
    if (fault.kind == GK_FAULT_NONE || ++report->counts[fault.kind] > LISTED)
        return;
    char quote[LONGEST_QUOTE + 16] = "";
    if (fault.character)
        snprintf(quote, sizeof quote, " has %s", gk_char_label(fault.character).text);
    else if (fault.part.size)
        snprintf(quote, sizeof quote, " has %.*s%s,", quoted_size(fault.part), fault.part.text,
                 fault.part.size > LONGEST_QUOTE ? "..." : "");
    gk_report(report->diag, faults[fault.kind].severity, string->place, faults[fault.kind].code,
              "%s%s %s", gk_string_label(string).text, quote, faults[fault.kind].text);
}

gk_status gk_fault_report_end(const gk_fault_report *report)
{
    gk_status status = GK_OK;
    for (size_t kind = GK_FAULT_NONE + 1; kind < GK_COUNT(faults); kind++) {
        size_t count = report->counts[kind];
        if (count > LISTED)
            gk_report(report->diag, faults[kind].severity, report->recipe->place, faults[kind].code,
                      "the atlas \"%s\" has %zu more string%s with this fault",
                      report->recipe->name, count - LISTED, gk_plural(count - LISTED));
        if (count && faults[kind].severity == GK_ERROR)
            status = GK_BAD_INPUT;
    }
    return status;
}
