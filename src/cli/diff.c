/* glyphkiln diff: what changed between two descriptors. */
#include "tools/diff.h"

#include "base/limits.h"
#include "base/system.h"
#include "cli/cli.h"
#include "model/compare.h"

static gk_status run(cli_call *call)
{
    int tolerance = GK_EXACT;
    GK_TRY(cli_int(call, "tolerance", 0, 255, &tolerance));
    gk_pool *pool = gk_pool_new(GK_MIN(gk_core_count(), GK_MAX_THREADS));
    if (!pool)
        return GK_NO_MEMORY;
    gk_buffer text = {0};
    gk_status status = gk_diff(call->operands.items[0], call->operands.items[1], tolerance,
                               cli_has(call, "summary"), pool, &call->diag, &text);
    gk_pool_free(pool);
    return gk_worse(status, cli_print(&text));
}

static const cli_flag flags[] = {
    {"tolerance", 0, "N", "Compare drawn glyphs; a channel (0 to 255) may differ by N", false},
    {"summary", 0, NULL, "Print only the last line, which counts the differences", false},
    {0},
};

const cli_command cli_diff_command = {
    .name = "diff",
    .summary = "Compare the glyphs, metrics and kerning of two descriptors",
    .usage = "A.fnt B.fnt [FLAG...]",
    .details = "Each descriptor may be text, XML, binary or JSON. The pixels are compared too,\n"
               "if the pages can be read. The place of a glyph on its page is ignored.\n"
               "\n"
               "Exits with status 1 if there is a difference, and with 0 if there is none.",
    .flags = flags,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
