/* A progress bar on standard error, for work that is long enough to need one. */
#include "base/system.h"
#include "base/utf8.h"
#include "cli/cli.h"

enum { BAR_CELLS = 24, NAME_BYTES = 32 };

static const double delay_seconds = 0.4, redraw_seconds = 0.05;

void cli_progress_show(void *progress, const char *stage, size_t done, size_t total)
{
    cli_progress *bar = progress;
    double now = gk_now();
    if (now - bar->started < delay_seconds || (bar->is_shown && now - bar->drawn < redraw_seconds))
        return;
    gk_buffer name = {0};
    gk_buffer_add_printable(&name, bar->atlas ? bar->atlas : "");
    /* A line that wraps could not be wiped again. */
    int shown = (int)gk_utf8_check(gk_buffer_text(&name), GK_MIN(name.size, NAME_BYTES));
    int filled = (int)(done * BAR_CELLS / total);
    gk_stream_printf(stderr, "\r\033[K%.*s [%-*.*s] %3d%% %s", shown, gk_buffer_text(&name),
                     BAR_CELLS, filled, "========================", (int)(done * 100 / total),
                     stage);
    gk_buffer_free(&name);
    bar->drawn = now;
    bar->is_shown = true;
}

void cli_progress_clear(cli_progress *bar)
{
    if (bar->is_shown)
        gk_stream_printf(stderr, "\r\033[K");
    bar->is_shown = false;
}
