/* glyphkiln pack: pack a list of rectangles, and print their places as JSON. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/rect_list.h"
#include "model/packing.h"
#include "syntax/json_writer.h"
#include "tools/packing_picture.h"
#include "tools/picture.h"

enum { FILL_DECIMALS = 6, TIME_DECIMALS = 3 };

typedef struct packing {
    cli_call *call;
    gk_packer *packer;
    const char *file; /* as diagnostics name it */
    cli_rects rects;
    double seconds;
} packing;

/* Passes on the packer's diagnostics, with a rectangle's number turned into its line. */
static void forward_diagnostic(void *user, const gk_diagnostic *diagnostic)
{
    packing *job = user;
    gk_place place = GK_NOWHERE;
    if (diagnostic->line > 0)
        place = GK_AT(job->file, job->rects.items[diagnostic->line - 1].line, 1);
    const char *flag = cli_has(job->call, "width")                      ? "--width"
                       : gk_equal(diagnostic->code, "not-power-of-two") ? "--any-size"
                                                                        : "--max";
    gk_report(&job->call->diag, diagnostic->severity, place, diagnostic->code, "%s (see %s)",
              diagnostic->message, flag);
}

static bool parse_side(const char *text, int *side)
{
    int64_t number;
    if (!gk_parse_int(text, &number) || number < 1 || number > GK_MAX_SIDE)
        return false;
    *side = (int)number;
    return true;
}

static gk_status read_max(cli_call *call, int *width, int *height)
{
    const char *text = cli_text(call, "max");
    if (!text)
        return GK_OK;
    char first[16];
    size_t length = strcspn(text, "xX");
    snprintf(first, sizeof first, "%.*s", (int)GK_MIN(length, sizeof first), text);
    if (length < sizeof first && parse_side(first, width) &&
        parse_side(text[length] ? text + length + 1 : first, height))
        return GK_OK;
    return cli_usage_error(
        call,
        "--max takes a size such as 1024 or 1024x512, with each side from 1 to %d, not \"%s\"",
        GK_MAX_SIDE, text);
}

static void warn_if_unused(cli_call *call, const char *flag, int algorithm, gk_algorithm needed)
{
    if (cli_has(call, flag) && algorithm != (int)needed)
        gk_warning(&call->diag, GK_NOWHERE, "no-effect",
                   "--%s has no effect without --algorithm %s", flag, gk_algorithm_names[needed]);
}

static gk_status apply_flags(cli_call *call, gk_packer *packer)
{
    enum { UNSET = -1 };
    int values[GK_PACKER_WIDTH + 1];
    for (size_t i = 0; i < GK_COUNT(values); i++)
        values[i] = UNSET;
    GK_TRY(cli_choice(call, "algorithm", gk_algorithm_names, &values[GK_PACKER_ALGORITHM]));
    GK_TRY(cli_choice(call, "order", gk_order_names, &values[GK_PACKER_ORDER]));
    GK_TRY(cli_choice(call, "heuristic", gk_heuristic_names, &values[GK_PACKER_HEURISTIC]));
    GK_TRY(cli_int(call, "discard-step", 1, GK_MAX_SIDE, &values[GK_PACKER_DISCARD_STEP]));
    GK_TRY(cli_int(call, "spacing", 0, GK_MAX_MARGIN, &values[GK_PACKER_SPACING]));
    GK_TRY(cli_int(call, "width", 1, GK_MAX_SIDE, &values[GK_PACKER_WIDTH]));
    GK_TRY(read_max(call, &values[GK_PACKER_MAX_WIDTH], &values[GK_PACKER_MAX_HEIGHT]));
    if (cli_has(call, "png") && gk_equal(cli_text(call, "png"), "-"))
        return cli_usage_error(
            call,
            "--png takes a file name, not -, because the JSON result goes to standard output");
    values[GK_PACKER_ROTATE] = cli_has(call, "rotate");
    values[GK_PACKER_ANY_SIZE] = cli_has(call, "any-size");
    warn_if_unused(call, "heuristic", values[GK_PACKER_ALGORITHM], GK_ALGORITHM_MAXRECTS);
    warn_if_unused(call, "discard-step", values[GK_PACKER_ALGORITHM], GK_ALGORITHM_SPACES);
    for (size_t i = 0; i < GK_COUNT(values); i++)
        if (values[i] != UNSET)
            GK_TRY(gk_packer_set(packer, (gk_packer_option)i, values[i]));
    return GK_OK;
}

static gk_status read_list(packing *job)
{
    gk_diag *diag = &job->call->diag;
    const char *path = job->call->operands.items[0], *png = cli_text(job->call, "png");
    bool is_stdin = gk_equal(path, "-");
    job->file = is_stdin ? "<stdin>" : path;
    if (png && !is_stdin && gk_file_is_same(gk_file_stat(path), gk_file_stat(png)))
        return gk_error(diag, GK_IN_FILE(png), "output-is-input",
                        "--png would overwrite the list; give the picture another name");
    gk_buffer text = {0};
    gk_status status = is_stdin ? gk_stdin_read(GK_MAX_FILE_BYTES, diag, &text)
                                : gk_file_read(path, GK_MAX_FILE_BYTES, diag, GK_NOWHERE, &text);
    if (status == GK_OK)
        status = cli_read_rects(&text, job->file, diag, &job->rects);
    gk_buffer_free(&text);
    if (status == GK_OK && job->rects.count == 0)
        gk_warning(diag, GK_IN_FILE(job->file), "empty", "the list has no rectangles");
    return status;
}

static gk_status save_picture(const packing *job, const char *path)
{
    gk_diag *diag = &job->call->diag;
    gk_bitmap picture = {0};
    int32_t shrink;
    gk_status status = gk_draw_packing(job->packer, &picture, &shrink);
    if (status == GK_OK)
        status = gk_picture_save(&picture, path, diag);
    if (status == GK_OK && shrink > 1)
        gk_note(diag, GK_IN_FILE(path), "picture-shrunk",
                "the layout is too large for one picture, so it is drawn at 1/%d of its size",
                shrink);
    gk_bitmap_free(&picture);
    return status;
}

/* Returns the share of all pages that rectangles cover. */
static double put_pages(gk_json_writer *json, const gk_packer *packer)
{
    int64_t covered[GK_MAX_PAGES] = {0}, all_covered = 0, all_area = 0;
    const gk_placement *rect;
    for (size_t i = 0; (rect = gk_packer_placement(packer, i)); i++)
        covered[rect->page] += (int64_t)rect->width * rect->height;
    gk_json_begin_array(json, "pages", GK_JSON_LINES);
    const gk_page *page;
    for (size_t i = 0; (page = gk_packer_page(packer, i)); i++) {
        int64_t area = (int64_t)page->width * page->height;
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_int(json, "width", page->width);
        gk_json_put_int(json, "height", page->height);
        gk_json_put_decimal(json, "fill", (double)covered[i] / (double)area, FILL_DECIMALS);
        gk_json_end(json);
        all_covered += covered[i];
        all_area += area;
    }
    gk_json_end(json);
    return (double)all_covered / (double)all_area;
}

static void put_rects(gk_json_writer *json, const gk_packer *packer)
{
    gk_json_begin_array(json, "rects", GK_JSON_LINES);
    const gk_placement *rect;
    for (size_t i = 0; (rect = gk_packer_placement(packer, i)); i++) {
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_int(json, "page", rect->page);
        gk_json_put_int(json, "x", rect->x);
        gk_json_put_int(json, "y", rect->y);
        gk_json_put_int(json, "width", rect->width);
        gk_json_put_int(json, "height", rect->height);
        gk_json_put_bool(json, "rotated", rect->rotated);
        gk_json_end(json);
    }
    gk_json_end(json);
}

static gk_status print_layout(const packing *job)
{
    gk_buffer text = {0};
    gk_json_writer json = {.out = &text};
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    double fill = put_pages(&json, job->packer);
    put_rects(&json, job->packer);
    gk_json_put_decimal(&json, "fill", fill, FILL_DECIMALS);
    gk_json_put_decimal(&json, "milliseconds", job->seconds * 1000, TIME_DECIMALS);
    gk_json_end(&json);
    return cli_print(&text);
}

static gk_status pack(packing *job)
{
    gk_packer_on_diagnostic(job->packer, forward_diagnostic, job);
    GK_TRY(apply_flags(job->call, job->packer));
    GK_TRY(read_list(job));
    for (size_t i = 0; i < job->rects.count; i++)
        GK_TRY(gk_packer_add(job->packer, job->rects.items[i].width, job->rects.items[i].height));
    double start = gk_now();
    GK_TRY(gk_packer_run(job->packer));
    job->seconds = gk_now() - start;
    if (cli_has(job->call, "png"))
        GK_TRY(save_picture(job, cli_text(job->call, "png")));
    return print_layout(job);
}

static gk_status run(cli_call *call)
{
    packing job = {.call = call, .packer = gk_packer_new()};
    gk_status status = job.packer ? pack(&job) : GK_NO_MEMORY;
    gk_packer_free(job.packer);
    free(job.rects.items);
    return status;
}

static const cli_flag flags[] = {
    {"algorithm", 0, "NAME", "anchor (default), maxrects, spaces or best", false},
    {"order", 0, "NAME", "auto (default), longest-side, height, width, area or perimeter", false},
    {"heuristic", 0, "NAME", "For maxrects: bl (default), bssf or baf", false},
    {"discard-step", 0, "N", "For spaces: the smallest step between page sizes (default: 1)",
     false},
    {"rotate", 0, NULL, "Allow rectangles to be rotated by 90 degrees", false},
    {"spacing", 0, "N", "The gap between rectangles, in pixels (default: 0)", false},
    {"max", 0, "N|WxH", "The largest page size (default: 4096)", false},
    {"any-size", 0, NULL, "Allow page sizes that are not powers of two", false},
    {"width", 0, "N", "Make one page, N wide and as short as possible; ignores --max", false},
    {"png", 0, "FILE", "Save a picture of the layout", false},
    {0},
};

const cli_command cli_pack_command = {
    .name = "pack",
    .summary = "Pack a list of rectangles into pages",
    .usage = "FILE [FLAG...]",
    .details = "Each line of FILE is one rectangle: WIDTH HEIGHT. Use - as FILE to read standard\n"
               "input. Prints JSON: the size of each page, then the place and size of each\n"
               "rectangle, in the order of FILE.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
