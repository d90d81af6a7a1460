/* The string tables of Unity's Localization package: each entry's text, keyed by its id. */
#include <string.h>

#include "strings/readers/readers.h"
#include "strings/readers/yaml_scalars.h"

static const gk_yaml_node *find_in(const gk_yaml_node *map, const char *key)
{
    return map ? gk_yaml_find(map, key) : NULL;
}

/* A document has one key, its object's class. NULL unless the object is a table. */
static const gk_yaml_node *entries_of(const gk_yaml_node *document)
{
    const gk_yaml_node *entries = find_in(find_in(document, "MonoBehaviour"), "m_TableData");
    if (!entries || entries->kind != GK_YAML_LIST)
        return NULL;
    return !entries->count || find_in(&entries->items[0], "m_Localized") ? entries : NULL;
}

static void emit_entries(gk_yaml_file *file, const gk_yaml_node *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const gk_yaml_node *id = find_in(&entries->items[i], "m_Id");
        const gk_yaml_node *text = find_in(&entries->items[i], "m_Localized");
        gk_reader_set_key(file->reader, id ? (gk_slice){id->text, id->size} : GK_NO_SLICE,
                          GK_NO_SLICE);
        /* Unity has no null, so `~` and `null` are text. */
        if (text)
            gk_yaml_file_emit(file, text);
    }
}

static gk_status read_other_asset(gk_reader *reader)
{
    if (gk_reader_may_be_text(reader))
        return gk_read_text(reader);
    return gk_error(reader->diag, GK_IN_FILE(reader->file->path), "bad-string-file",
                    "this is not a Unity string table: it has no m_TableData with m_Localized; "
                    "for any other asset, add `format: yaml`, or " GK_READ_AS_TEXT);
}

static gk_status read_tables(gk_yaml_file *file)
{
    bool has_table = false;
    for (size_t i = 0; i < file->documents.count; i++) {
        const gk_yaml_node *entries = entries_of(&file->documents.items[i]);
        if (entries)
            emit_entries(file, entries);
        has_table |= entries != NULL;
    }
    return has_table ? GK_OK : read_other_asset(file->reader);
}

gk_status gk_read_unity(gk_reader *reader)
{
    if (!strstr(reader->text, "m_TableData:"))
        return read_other_asset(reader);
    gk_diag trial = gk_reader_trial(reader);
    gk_yaml_file file;
    gk_status status = gk_yaml_file_open(reader, &trial, &file);
    status = status == GK_OK ? read_tables(&file) : gk_reader_fall_back(reader, status);
    gk_yaml_file_close(&file);
    return status;
}
