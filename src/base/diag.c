/* Diagnostics: what is wrong, where, and how to fix it. */
#include "base/diag.h"

#include <stdio.h>

gk_cell_label gk_label_cell(gk_place place)
{
    gk_cell_label label = {{0}};
    if (!place.sheet || !place.line || !place.column)
        return label;
    char letters[8] = {0};
    size_t start = sizeof letters - 1;
    for (int rest = place.column; rest > 0; rest = (rest - 1) / 26)
        letters[--start] = (char)('A' + (rest - 1) % 26);
    snprintf(label.text, sizeof label.text, "%s%d", letters + start, place.line);
    return label;
}

void gk_buffer_add_place(gk_buffer *out, gk_place place)
{
    gk_buffer_add_printable(out, place.file);
    if (place.sheet) {
        gk_buffer_add_byte(out, ':');
        gk_buffer_add_printable(out, place.sheet);
        if (place.line && place.column)
            gk_buffer_printf(out, "!%s", gk_label_cell(place).text);
    } else if (place.line) {
        gk_buffer_printf(out, ":%d", place.line);
        if (place.column)
            gk_buffer_printf(out, ":%d", place.column);
    }
}

static void start_with_cell(gk_buffer *message, gk_place place)
{
    gk_buffer_printf(message, "sheet \"%s\"", place.sheet);
    if (place.line && place.column)
        gk_buffer_printf(message, ", cell %s", gk_label_cell(place).text);
    else if (place.line)
        gk_buffer_printf(message, ", row %d", place.line);
    gk_buffer_add_text(message, ": ");
}

gk_severity gk_warning_severity(const gk_diag *diag, const char *code)
{
    return diag->allowed & gk_code_bit(code) ? GK_NOTE : diag->strict ? GK_ERROR : GK_WARNING;
}

void gk_report(gk_diag *diag, gk_severity severity, gk_place place, const char *code,
               const char *format, ...)
{
    if (severity == GK_WARNING)
        severity = gk_warning_severity(diag, code);
    diag->errors += severity == GK_ERROR;
    if (!diag->handler)
        return;

    gk_buffer raw = {0}, line = {0};
    if (place.sheet)
        start_with_cell(&raw, place);
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&raw, format, values);
    va_end(values);
    gk_buffer_add_printable(&line, gk_buffer_text(&raw));

    gk_diagnostic diagnostic = {
        .severity = severity,
        .code = code,
        .message = raw.failed || line.failed ? code : gk_buffer_text(&line),
        .file = place.file,
        .line = place.sheet ? 0 : place.line,
        .column = place.sheet ? 0 : place.column,
    };
    diag->handler(diag->user, &diagnostic);
    gk_buffer_free(&raw);
    gk_buffer_free(&line);
}

static void pass_error_on(void *user, const gk_diagnostic *found)
{
    if (found->severity == GK_ERROR)
        gk_report(user, GK_ERROR, gk_diagnostic_place(found), found->code, "%s", found->message);
}

gk_diag gk_only_errors(gk_diag *diag)
{
    return (gk_diag){.handler = pass_error_on, .user = diag, .allowed = UINT64_MAX};
}
