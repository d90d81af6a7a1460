/* YAML: every scalar that is a value, keyed by its path, as in `menu.items.0`. */
#include <string.h>

#include "base/text.h"
#include "strings/readers/readers.h"
#include "strings/readers/yaml_scalars.h"

static void emit_node(gk_yaml_file *file, gk_buffer *path, const gk_yaml_node *node)
{
    if (node->kind == GK_YAML_SCALAR) {
        if (!gk_yaml_is_null(node)) {
            gk_reader_set_key(file->reader, gk_buffer_slice(path), GK_NO_SLICE);
            gk_yaml_file_emit(file, node);
        }
        return;
    }
    size_t size = path->size;
    for (size_t i = 0; i < node->count; i++) {
        gk_buffer_add_text(path, size ? "." : "");
        if (node->kind == GK_YAML_MAP)
            gk_buffer_add_text(path, gk_yaml_key(node, i)->text);
        else
            gk_buffer_add_int(path, (int64_t)i);
        emit_node(file, path, node->kind == GK_YAML_MAP ? gk_yaml_value(node, i) : &node->items[i]);
        gk_buffer_resize(path, size);
    }
}

/* Paradox's files start with a key such as `l_english`. They are not YAML, but some parse as one
 * long scalar, which would lose the text after the first `#`. */
static bool is_paradox(const gk_yaml_node *root)
{
    return root->kind == GK_YAML_MAP && root->count == 1 &&
           gk_starts_with(gk_yaml_key(root, 0)->text, "l_") && gk_yaml_value(root, 0)->plain &&
           strchr(gk_yaml_value(root, 0)->text, '"');
}

gk_status gk_read_yaml(gk_reader *reader)
{
    gk_yaml_file file;
    gk_buffer path = {0};
    gk_status status = gk_yaml_file_open(reader, reader->diag, &file);
    for (size_t i = 0; status == GK_OK && i < file.documents.count; i++) {
        if (file.documents.count == 1 && is_paradox(&file.documents.items[i]))
            status = gk_read_text(reader);
        else
            emit_node(&file, &path, &file.documents.items[i]);
    }
    status = gk_worse(status, gk_buffer_status(&path));
    gk_buffer_free(&path);
    gk_yaml_file_close(&file);
    return status;
}
