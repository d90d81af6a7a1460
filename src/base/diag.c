/* Diagnostics: what is wrong, where, and how to fix it. */
#include "base/diag.h"

#include "base/buffer.h"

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
        .line = place.line,
        .column = place.column,
    };
    diag->handler(diag->user, &diagnostic);
    gk_buffer_free(&raw);
    gk_buffer_free(&line);
}
