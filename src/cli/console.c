/* Results on standard output, and diagnostics on standard error. */
#include <stdio.h>

#include "base/system.h"
#include "cli/cli.h"

void cli_print_diagnostic(void *unused, const gk_diagnostic *diagnostic)
{
    static const char *const names[] = {"note", "warning", "error"};
    static const char *const colours[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    (void)unused;
    gk_buffer place = {0};
    if (diagnostic->file) {
        gk_buffer_add_printable(&place, diagnostic->file);
        if (diagnostic->line)
            gk_buffer_printf(&place, ":%d", diagnostic->line);
        if (diagnostic->line && diagnostic->column)
            gk_buffer_printf(&place, ":%d", diagnostic->column);
    }
    bool coloured = gk_wants_colour(stderr);
    fflush(stdout);
    fprintf(stderr, "%s: %s%s:%s %s\n", place.size ? place.bytes : "glyphkiln",
            coloured ? colours[diagnostic->severity] : "", names[diagnostic->severity],
            coloured ? "\033[0m" : "", diagnostic->message);
    gk_buffer_free(&place);
}

gk_status cli_print(gk_buffer *text)
{
    gk_status status = gk_buffer_status(text);
    if (status == GK_OK)
        fwrite(gk_buffer_text(text), 1, text->size, stdout);
    gk_buffer_free(text);
    return status;
}
