/* Turns the entries of a list of characters into requests: ranges, sets and text. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "charset/ranges.h"
#include "charset/requests.h"
#include "charset/sets.h"

static gk_status add_members(gk_requests *requests, gk_request request, const gk_cpset *set)
{
    size_t count = 0;
    GK_CPSET_EACH (codepoint, set)
        count += !gk_cpset_has(set, codepoint + 1);
    gk_range *ranges = gk_arena_alloc(&requests->arena, count, sizeof *ranges);
    if (!ranges)
        return GK_NO_MEMORY;
    uint32_t next = 0;
    for (size_t i = 0; i < count; i++) {
        ranges[i].first = next = gk_cpset_next(set, next);
        while (gk_cpset_has(set, next))
            next++;
        ranges[i].last = next - 1;
    }
    request.ranges = (gk_ranges){ranges, count};
    return gk_requests_push(requests, request);
}

static bool is_all(const char *name, size_t size)
{
    return size == 3 && gk_lower(name[0]) == 'a' && gk_lower(name[1]) == 'l' &&
           gk_lower(name[2]) == 'l';
}

bool gk_entries_need_fonts(gk_char_entries entries)
{
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].kind != GK_ENTRY_BARE && entries.items[i].kind != GK_ENTRY_SET)
            continue;
        for (const char *at = entries.items[i].value.text; *at; at += strcspn(at, ",")) {
            at += strspn(at, ", \t\n");
            if (is_all(at, strcspn(at, ", \t\n")))
                return true;
        }
    }
    return false;
}

static gk_status add_set(gk_requests *requests, const gk_charset_sources *sources,
                         const gk_char_entry *entry, gk_request request)
{
    const char *name = request.group;
    const char *advice = entry->kind == GK_ENTRY_SET ? ""
                         : strpbrk(name, "./")       ? "; for a file, write {file: PATH}"
                                                     : "; for literal text, write {text: \"...\"}";
    bool all = is_all(name, strlen(name));
    size_t index = 0;
    if (!all)
        GK_TRY(gk_set_find(name, request.place, advice, sources->finder->diag, &index));

    size_t identity = (all ? 0 : index + 1) * (GK_MISSING_ERROR + 1) + request.rule;
    for (size_t i = 0; i < requests->sets.count; i++)
        if (requests->sets.items[i] == identity)
            return GK_OK;
    GK_TRY(GK_PUSH(&requests->sets, identity));
    if (all)
        return sources->fonts_have ? add_members(requests, request, sources->fonts_have) : GK_OK;

    gk_cpset *set = gk_cpset_new();
    if (!set)
        return GK_NO_MEMORY;
    gk_set_add(index, set);
    gk_status status = add_members(requests, request, set);
    free(set);
    return status;
}

static gk_missing missing_rule(const gk_charset_sources *sources, const gk_char_entry *entry)
{
    return entry->missing != GK_MISSING_UNSET ? entry->missing : sources->recipe->missing;
}

static gk_status add_item(gk_requests *requests, const gk_charset_sources *sources,
                          const gk_char_entry *entry, const char *item)
{
    gk_request request = {.place = entry->value.place, .rule = entry->missing, .group = item};
    if (entry->kind == GK_ENTRY_SET || (entry->kind == GK_ENTRY_BARE && !gk_is_range_like(item)))
        return add_set(requests, sources, entry, request);
    gk_range range;
    bool single;
    GK_TRY(gk_range_parse(item, request.place, sources->finder->diag, &range, &single));
    if (single) {
        request.rule = missing_rule(sources, entry);
        request.group = NULL;
    }
    return gk_requests_add_range(requests, request, range);
}

static gk_status add_items(gk_requests *requests, const gk_charset_sources *sources,
                           const gk_char_entry *entry)
{
    const char *list = entry->value.text, *item;
    for (bool first = true;; first = false) {
        if (!gk_range_list_next(&list, &requests->arena, &item))
            return GK_NO_MEMORY;
        if (!item && first)
            return gk_error(sources->finder->diag, entry->value.place, "bad-range",
                            "this entry is empty; write a range or a set, such as ascii");
        if (!item)
            return GK_OK;
        GK_TRY(add_item(requests, sources, entry, item));
    }
}

static gk_status add_text(gk_requests *requests, const gk_charset_sources *sources,
                          const gk_char_entry *entry, gk_request request)
{
    gk_diag *diag = sources->finder->diag;
    size_t size = strlen(entry->value.text);
    if (gk_utf8_check(entry->value.text, size) < size)
        return gk_error(diag, request.place, "bad-encoding",
                        "this text is not valid UTF-8; save the config as UTF-8");
    GK_TRY(gk_text_uses(entry, &requests->arena, &request.uses));
    return gk_requests_push(requests, request);
}

gk_status gk_requests_add(gk_requests *requests, const gk_charset_sources *sources,
                          gk_char_entries entries)
{
    gk_status worst = GK_OK;
    for (size_t i = 0; i < entries.count && worst != GK_NO_MEMORY; i++) {
        const gk_char_entry *entry = &entries.items[i];
        gk_request request = {.place = entry->value.place, .rule = missing_rule(sources, entry)};
        gk_status status;
        if (entry->kind == GK_ENTRY_FILE)
            status = gk_requests_add_files(requests, sources, entry, request);
        else if (entry->kind == GK_ENTRY_TEXT)
            status = add_text(requests, sources, entry, request);
        else
            status = add_items(requests, sources, entry);
        worst = gk_worse(worst, status);
    }
    return worst;
}
