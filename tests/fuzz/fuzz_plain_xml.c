/* Fuzzes the quick reader of plain XML: whatever expat accepts must give the same events. */
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/utf8.h"
#include "syntax/xml.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gk_status log_open(void *log, gk_xml *xml, const char *name, const char **attributes)
{
    gk_buffer_printf(log, "\1%d %s", gk_xml_depth(xml), name);
    for (; *attributes; attributes++)
        gk_buffer_printf(log, "\2%s", *attributes);
    gk_buffer_add_byte(log, '\3');
    return GK_OK;
}

static gk_status log_close(void *log, gk_xml *xml, const char *name)
{
    gk_buffer_printf(log, "\4%d %s\3", gk_xml_depth(xml), name);
    return GK_OK;
}

static gk_status log_text(void *log, gk_xml *xml, const char *text, size_t size)
{
    (void)xml;
    if (gk_utf8_check(text, size) < size || memchr(text, '\0', size))
        abort();
    gk_buffer_add(log, text, size);
    return GK_OK;
}

static gk_status fill(void *context, char *room)
{
    const gk_buffer *text = context;
    memcpy(room, gk_buffer_text(text), text->size);
    return GK_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const gk_xml_handlers handlers = {log_open, log_close, log_text, NULL};
    gk_buffer text = {0}, quick = {0}, slow = {0};
    gk_buffer_add(&text, data, size);
    const char *bytes = gk_buffer_text(&text);
    gk_xml_source source = {"fuzz", size, fill, &text};
    gk_status status = gk_xml_read_source(source, &handlers, &quick, &(gk_diag){0});
    /* gk_xml_read is expat alone. It differs in what it takes before the root. */
    bool is_comparable = *bytes == '<' && strlen(bytes) == size &&
                         !gk_find_word(bytes, size, "DOCTYPE") &&
                         (!gk_find_word(bytes, size, "encoding") ||
                          strstr(bytes, "encoding=\"UTF-8\"") == strstr(bytes, "encoding"));
    if (is_comparable && gk_xml_read(&text, "fuzz", &handlers, &slow, &(gk_diag){0}) == GK_OK &&
        (status != GK_OK || strcmp(gk_buffer_text(&quick), gk_buffer_text(&slow)) != 0))
        abort();
    gk_buffer_free(&text);
    gk_buffer_free(&quick);
    gk_buffer_free(&slow);
    return 0;
}
