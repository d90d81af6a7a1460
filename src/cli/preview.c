/* glyphkiln preview: draw text from baked files. */
#include "tools/preview.h"

#include "base/file.h"
#include "base/limits.h"
#include "cli/cli.h"

enum { MAX_SCALE = 64 };

static gk_status read_request(cli_call *call, gk_preview_request *request)
{
    *request = (gk_preview_request){
        .descriptor = call->operands.items[0],
        .output = cli_text(call, "output"),
        .text = cli_text(call, "text"),
        .scale = 1,
        .has_mode = cli_has(call, "mode"),
        .premultiplied = cli_has(call, "premultiplied"),
    };
    if (!request->text || !*request->text)
        return cli_usage_error(call, "there is no text to draw; add --text TEXT");
    if (!request->output)
        return cli_usage_error(call, "there is no file name for the picture; add -o FILE.png");
    const char *background = cli_text(call, "background");
    if (background && !gk_color_parse(background, &request->background))
        return cli_usage_error(
            call, "--background takes '#rgb', '#rrggbb' or '#rrggbbaa', not \"%s\"", background);
    int mode = GK_MODE_BITMAP;
    GK_TRY(cli_choice(call, "mode", gk_mode_names, &mode));
    request->mode = (gk_mode)mode;
    int width = 0, wrap = GK_WRAP_WORDS;
    GK_TRY(cli_int(call, "width", 1, GK_MAX_BOX_WIDTH, &width));
    GK_TRY(cli_choice(call, "wrap", gk_wrap_names, &wrap));
    if (!width && cli_has(call, "wrap"))
        return cli_usage_error(call, "--wrap needs a --width, which says where to wrap");
    request->width = width;
    request->wrap = (gk_wrap)wrap;
    GK_TRY(cli_decimal(call, "range", 0, GK_MAX_MARGIN, &request->distance_range));
    return cli_decimal(call, "scale", 0, MAX_SCALE, &request->scale);
}

static gk_status run(cli_call *call)
{
    gk_preview_request request;
    gk_preview_result result;
    GK_TRY(read_request(call, &request));
    GK_TRY(gk_preview_write(&request, &call->diag, &result));
    /* A picture that goes down a pipe must not be followed by text. */
    if (gk_file_stat(request.output).kind != GK_FILE_PLAIN)
        return GK_OK;
    gk_buffer line = {0};
    gk_buffer_add_printable(&line, request.output);
    gk_buffer_printf(&line, ": %dx%d pixels; the text measures %dx%d from (%d, %d)\n",
                     result.picture.width, result.picture.height, result.text.width,
                     result.text.height, result.origin_x, result.origin_y);
    return cli_print(&line);
}

static const cli_flag flags[] = {
    {"text", 0, "TEXT", "The text to draw, which may have several lines", false},
    {"output", 'o', "FILE", "The PNG file to write", false},
    {"width", 0, "N", "Wrap the text at N pixels, measured before --scale", false},
    {"wrap", 0, "RULE", "How to wrap: words (default), unicode or none", false},
    {"background", 0, "COLOR", "'#rgb', '#rrggbb' or '#rrggbbaa' (default: transparent)", false},
    {"scale", 0, "N", "Multiply the size by N, such as 2 or 0.5 (default: 1)", false},
    {"mode", 0, "MODE", "bitmap, sdf, msdf or mtsdf (default: from the descriptor)", false},
    {"range", 0, "N", "The distance range (default: from the descriptor, or 4)", false},
    {"premultiplied", 0, NULL, "Read the pages as premultiplied alpha", false},
    {0},
};

const cli_command cli_preview_command = {
    .name = "preview",
    .summary = "Draw text with a baked atlas, as a game engine would",
    .usage = "FILE.fnt --text TEXT -o FILE.png [FLAG...]",
    .details = "Reads a text, XML, binary or JSON descriptor, and its pages. Glyphs without a\n"
               "style are white, so use --background to see them.\n"
               "\n"
               "A text or binary descriptor does not record that the atlas is a distance field.\n"
               "For such an atlas, add --mode and --range.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
