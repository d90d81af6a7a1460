/* Advice for the mistakes that people make in YAML. */
#include "syntax/yaml_hints.h"

#include <string.h>

#include "base/bytes.h"
#include "base/text.h"

typedef struct span {
    const char *start, *end;
} span;

static bool holds(span lines, const char *part)
{
    return gk_find_word(lines.start, (size_t)(lines.end - lines.start), part);
}

static span line_around(const char *text, const char *at, const char *end)
{
    span line = {at, at};
    while (line.start > text && line.start[-1] != '\n')
        line.start--;
    while (line.end < end && *line.end != '\n')
        line.end++;
    return line;
}

static bool is_indented_by_tab(span line)
{
    while (line.start < line.end && *line.start == ' ')
        line.start++;
    return line.start < line.end && *line.start == '\t';
}

static bool holds_bare_color(span lines)
{
    for (const char *at = lines.start; lines.end - at >= 5; at++)
        if (strchr(" [,", at[0]) && at[1] == '#' && gk_hex_digit(at[2]) >= 0 &&
            gk_hex_digit(at[3]) >= 0 && gk_hex_digit(at[4]) >= 0)
            return true;
    return false;
}

static bool holds_placeholder(span line)
{
    return holds(line, "{locale}") || holds(line, "{size}") || holds(line, "{char}");
}

static bool holds_wide_syntax(span line)
{
    return holds(line, "：") || holds(line, "\u3000") || holds(line, "\u00A0");
}

const char *gk_yaml_hint(const char *problem, const char *text, const char *from, const char *at,
                         const char *end)
{
    span line = line_around(text, at, end), opening = line_around(text, from, end);
    bool in_brackets = from < end && (*from == '[' || *from == '{');
    if (is_indented_by_tab(line) || (at < end && *at == '\t'))
        return "; indent with spaces, not tabs";
    if (strstr(problem, "escape") || strstr(problem, "hexdecimal"))
        return "; inside double quotes, a backslash starts an escape: use single quotes, or write "
               "a path with /";
    if (holds(line, "<<<<<<<") || holds(line, "=======") || holds(opening, "<<<<<<<"))
        return "; this looks like a merge conflict; finish the merge";
    if (in_brackets && holds_bare_color((span){from, line.end}))
        return "; # starts a comment: put a color in quotes, as \"#ffffff\"";
    if (from < end && *from == '*')
        return "; * starts an alias: put a value that starts with it in quotes";
    if (holds_placeholder(line))
        return "; { starts a map: put a value that contains braces in quotes";
    if (holds(line, "```"))
        return "; remove the ``` lines, which are Markdown";
    /* A key that does not end as it should is noticed on the line after. */
    span before = line_around(text, line.start - (line.start > text), end);
    if (holds_wide_syntax(line) || holds_wide_syntax(opening) || holds_wide_syntax(before))
        return "; look on this line and the one above for a full-width colon, or a space that is "
               "not the ASCII one";
    if (in_brackets)
        return "; close the bracket, and quote any value that contains one of , : [ ] { } #";
    if (strstr(problem, "mapping values"))
        return "; check the indentation and the space after each key's colon, and quote a value "
               "that contains \": \"";
    if (strstr(problem, "expected ':'"))
        return "; write each key as `key: value`, with a space after the colon";
    if (strstr(problem, "cannot start any token"))
        return "; put the value in quotes";
    if (strstr(problem, "expected key") || strstr(problem, "expected '-'"))
        return "; check the indentation and the quotes";
    return "";
}
