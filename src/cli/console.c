/* Results on standard output, and diagnostics on standard error. */
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "cli/cli.h"
#include "syntax/yaml.h"

static bool wants_color(FILE *stream)
{
    gk_arena arena = {0};
    bool is_wanted = gk_is_terminal(stream) && !gk_environment(&arena, "NO_COLOR");
    gk_arena_free(&arena);
    return is_wanted;
}

void cli_print_diagnostic(void *unused, const gk_diagnostic *diagnostic)
{
    static const char *const names[] = {"note", "warning", "error"};
    static const char *const colors[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    (void)unused;
    gk_tell_host(diagnostic);
    gk_buffer place = {0};
    if (diagnostic->file)
        gk_buffer_add_place(&place, gk_diagnostic_place(diagnostic));
    bool colored = wants_color(stderr);
    fflush(stdout);
    gk_stream_printf(stderr, "%s: %s%s:%s %s\n", place.size ? place.bytes : "glyphkiln",
                     colored ? colors[diagnostic->severity] : "", names[diagnostic->severity],
                     colored ? "\033[0m" : "", diagnostic->message);
    gk_buffer_free(&place);
}

/* `special` lists what would end the field. */
static void print_escaped(const char *text, const char *special)
{
    while (*text) {
        size_t plain = 0;
        while ((unsigned char)text[plain] >= ' ' && !strchr(special, text[plain]))
            plain++;
        gk_stream_write(stderr, text, plain);
        text += plain;
        if (*text)
            fprintf(stderr, "%%%02X", (unsigned)*text++);
    }
}

/* On Windows the roots `/` and `C:` lack the drive or the folder. NULL when memory runs out. */
static const char *with_full_root(gk_arena *arena, const char *path)
{
    const char *root = gk_path_root(arena, path);
    if (!root || !*root)
        return root ? path : NULL;
    const char *full = gk_file_resolve(arena, root);
    return full ? gk_path_join(arena, full, path + strlen(root)) : NULL;
}

/* GitHub finds a file only by a plain path from the top of the checkout. That is the workspace, or
 * else most likely the working folder. NULL when memory runs out. */
static const char *path_for_github(gk_arena *arena, const char *file)
{
    const char *workspace = gk_environment(arena, "GITHUB_WORKSPACE");
    workspace = workspace ? gk_path_accept(arena, workspace) : NULL;
    const char *found =
        workspace ? gk_path_below(gk_file_resolve(arena, workspace), gk_file_resolve(arena, file))
                  : NULL;
    if (found)
        return found;
    const char *tidy = gk_path_tidy(arena, file);
    found = tidy ? gk_path_below(gk_file_resolve(arena, ""), with_full_root(arena, tidy)) : NULL;
    return found ? found : tidy;
}

void cli_print_annotation(void *unused, const gk_diagnostic *diagnostic)
{
    static const char *const names[] = {"notice", "warning", "error"};
    (void)unused;
    gk_tell_host(diagnostic);
    fflush(stdout);
    fprintf(stderr, "::%s ", names[diagnostic->severity]);
    if (diagnostic->file) {
        gk_arena arena = {0};
        const char *path = path_for_github(&arena, diagnostic->file);
        fputs("file=", stderr);
        print_escaped(path ? path : diagnostic->file, "%:,");
        fputc(',', stderr);
        gk_arena_free(&arena);
    }
    if (diagnostic->file && diagnostic->line)
        fprintf(stderr, "line=%d,", diagnostic->line);
    if (diagnostic->file && diagnostic->column)
        fprintf(stderr, "col=%d,", diagnostic->column);
    fprintf(stderr, "title=glyphkiln %s::", diagnostic->code);
    print_escaped(diagnostic->message, "%");
    fputc('\n', stderr);
}

gk_status cli_print(gk_buffer *text)
{
    gk_status status = gk_buffer_status(text);
    if (status == GK_OK)
        gk_stream_write(stdout, gk_buffer_text(text), text->size);
    gk_buffer_free(text);
    return status;
}

gk_status cli_print_result(gk_status status, gk_buffer *text)
{
    if (status == GK_OK)
        return cli_print(text);
    gk_buffer_free(text);
    return status;
}

gk_status cli_print_config(gk_status status, gk_buffer *config)
{
    if (!gk_shell_may_recode_output())
        return cli_print_result(status, config);
    gk_buffer ascii = {0};
    if (status == GK_OK)
        status = gk_buffer_status(config);
    if (status == GK_OK)
        gk_yaml_add_as_ascii(&ascii, gk_buffer_text(config));
    gk_buffer_free(config);
    return cli_print_result(status, &ascii);
}
