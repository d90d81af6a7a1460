/* Whether an HTML preview on disk shows the baked atlas. */
#include "output/check/preview.h"

#include "base/text.h"
#include "web/preview.h"

/* A checkout on Windows may have turned each LF into CRLF. */
static void restore_line_ends(gk_buffer *text)
{
    size_t kept = 0;
    for (size_t at = 0; at < text->size; at++)
        if (text->bytes[at] != '\r' || text->bytes[at + 1] != '\n')
            text->bytes[kept++] = text->bytes[at];
    gk_buffer_resize(text, kept);
}

gk_status gk_preview_review(gk_output *file, gk_diag *diag)
{
    gk_buffer old = {0};
    gk_status status = gk_plain_file_try(file->path, INT32_MAX, &old);
    if (status == GK_OK && old.size) {
        restore_line_ends(&old);
        if (gk_html_same_atlas(old.bytes, file->content.bytes))
            file->state = GK_STATE_CURRENT;
        if (file->state == GK_STATE_CURRENT && !gk_equal(old.bytes, file->content.bytes))
            gk_note(diag, GK_IN_FILE(file->path), "other-viewer",
                    "this preview has the right atlas, but the viewer of another version; "
                    "`glyphkiln build` renews it");
    }
    gk_buffer_free(&old);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
