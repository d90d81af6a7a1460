/* The table of descriptor forms. */
#include "format/forms.h"

#include "format/writing.h"

static const struct {
    const char *ending;
    gk_status (*write)(const gk_writing *writing);
} forms[GK_FORMAT_COUNT] = {
    [GK_FORMAT_TEXT] = {".fnt", gk_write_text_form},
    [GK_FORMAT_XML] = {".xml", gk_write_xml_form},
    [GK_FORMAT_BINARY] = {".bin.fnt", gk_write_binary_form},
    [GK_FORMAT_JSON] = {".json", gk_write_json_form},
    [GK_FORMAT_FRAMES] = {".frames.json", NULL},
};

const char *gk_format_ending(gk_format format)
{
    return forms[format].ending;
}

gk_status gk_descriptor_write(const gk_descriptor *descriptor, gk_format format, gk_diag *diag,
                              gk_place place, gk_buffer *out)
{
    GK_TRY(forms[format].write(&(gk_writing){descriptor, diag, place, out}));
    return gk_buffer_status(out);
}
