/* glyphkiln chars: print the characters that a config asks for, and where each came from. */
#include <stdlib.h>

#include "api/extra.h"
#include "base/text.h"
#include "charset/sets.h"
#include "cli/batch.h"

typedef struct row {
    uint32_t codepoint;
    size_t start, size; /* in the listing's text */
} row;

/* The characters of the atlases so far, each as the first of them describes it. */
typedef struct listing {
    gk_cpset *listed;
    GK_ARRAY(row) rows;
    gk_buffer text;
} listing;

static void describe(gk_buffer *out, gk_origin origin)
{
    gk_buffer_printf(out, "U+%04X", (unsigned)origin.codepoint);
    if (!gk_starts_with(gk_char_label(origin.codepoint).text, "U+")) {
        gk_buffer_add_byte(out, ' ');
        gk_buffer_add_utf8(out, origin.codepoint);
    }
    if (origin.place.file) {
        gk_buffer_add_byte(out, ' ');
        gk_buffer_add_place(out, origin.place);
    }
    if (origin.key || origin.group) {
        gk_buffer_add_text(out, origin.key ? " \"" : " ");
        gk_buffer_add_printable(out, origin.key ? origin.key : origin.group);
        gk_buffer_add_text(out, origin.key ? "\"" : "");
    }
    gk_buffer_add_byte(out, '\n');
}

static gk_status add_rows(listing *list, const gk_charset *charset)
{
    GK_CPSET_EACH (codepoint, gk_charset_wanted(charset)) {
        if (gk_cpset_has(list->listed, codepoint))
            continue;
        gk_cpset_add(list->listed, codepoint);
        size_t start = list->text.size;
        describe(&list->text, gk_charset_origin(charset, codepoint));
        GK_TRY(GK_PUSH(&list->rows, (row){codepoint, start, list->text.size - start}));
    }
    return gk_buffer_status(&list->text);
}

static int compare_rows(const void *a, const void *b)
{
    return GK_COMPARE(((const row *)a)->codepoint, ((const row *)b)->codepoint);
}

static gk_status print_rows(listing *list)
{
    gk_sort(list->rows.items, list->rows.count, sizeof(row), compare_rows);
    gk_buffer out = {0};
    for (size_t i = 0; i < list->rows.count; i++)
        gk_buffer_add(&out, list->text.bytes + list->rows.items[i].start, list->rows.items[i].size);
    return cli_print(&out);
}

/* An alias may be a control character, which would break the line. */
static gk_status print_plain(const gk_cpset *listed)
{
    gk_buffer out = {0};
    GK_CPSET_EACH (codepoint, listed)
        if (gk_can_have_glyph(codepoint))
            gk_buffer_add_utf8(&out, codepoint);
    gk_buffer_add_byte(&out, '\n');
    return cli_print(&out);
}

static gk_status print_characters(const cli_batch *batch)
{
    listing list = {.listed = gk_cpset_new()};
    gk_status status = list.listed ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < batch->atlases.count && status == GK_OK; i++) {
        gk_charset *charset = NULL;
        status = gk_build_charset(batch->build, batch->atlases.items[i], &charset);
        if (status == GK_OK)
            status = add_rows(&list, charset);
        gk_charset_free(charset);
    }
    if (status == GK_OK)
        status = cli_has(batch->call, "plain") ? print_plain(list.listed) : print_rows(&list);
    free(list.listed);
    free(list.rows.items);
    gk_buffer_free(&list.text);
    return status;
}

static gk_status print_sets(void)
{
    gk_buffer out = {0};
    for (size_t i = 0; gk_set_name(i); i++) {
        gk_cpset *set = gk_cpset_new();
        out.failed |= !set;
        if (set) {
            gk_set_add(i, set);
            gk_buffer_printf(&out, "%-16s %6zu\n", gk_set_name(i), gk_cpset_count(set));
        }
        free(set);
    }
    return cli_print(&out);
}

static gk_status run(cli_call *call)
{
    bool wants_sets = cli_has(call, "sets");
    if (wants_sets && (call->operands.count || cli_has(call, "only") || cli_has(call, "plain")))
        return cli_usage_error(call, "--sets cannot be used with a config or another flag");
    if (wants_sets)
        return print_sets();
    if (!call->operands.count)
        return cli_usage_error(call, "give a config, or --sets to list the named sets");
    cli_batch batch;
    gk_status status = cli_batch_open(&batch, call);
    if (status == GK_OK)
        status = print_characters(&batch);
    cli_batch_close(&batch);
    return status;
}

static const cli_flag flags[] = {
    CLI_ONLY_FLAG,
    {"plain", 0, NULL, "Print only the characters, as one line of UTF-8", false},
    {"sets", 0, NULL, "List the named sets, and how many characters each has", false},
    {0},
};

const cli_command cli_chars_command = {
    .name = "chars",
    .summary = "List the characters that a config asks for",
    .usage = "CONFIG [--only GLOB] [--plain]\n--sets",
    .details = "Prints one sorted list for all the atlases. Each line has a code point, its\n"
               "character, where it is first used, and its key, range or set.\n"
               "\n"
               "Besides the sets that --sets lists, a config can use `block:NAME`, `script:NAME`\n"
               "and `all`. This command opens the fonts only for `all`.",
    .flags = flags,
    .max_operands = 1,
    .run = run,
};
