/* What a run read, as a dependency file for Make and Ninja. */
#include "tools/depfile.h"

#include <stdlib.h>
#include <string.h>

static gk_status add_all(gk_paths *to, const gk_paths *from)
{
    for (size_t i = 0; i < from->count; i++)
        GK_TRY(GK_PUSH(to, from->items[i]));
    return GK_OK;
}

gk_status gk_build_list_inputs(const gk_build *build, const size_t *atlases, size_t count,
                               gk_paths *files, gk_paths *folders)
{
    for (size_t i = 0; i < count; i++) {
        GK_TRY(add_all(files, &build->records.items[atlases[i]]->inputs.files));
        GK_TRY(add_all(folders, &build->records.items[atlases[i]]->inputs.folders));
    }
    gk_paths_sort(files);
    gk_paths_sort(folders);
    return GK_OK;
}

static gk_status add_escaped(const char *path, gk_diag *diag, gk_place place, gk_buffer *out)
{
    if (strpbrk(path, "\n\r\t"))
        return gk_error(diag, place, "depfile",
                        "a depfile cannot name %s, which holds a line break or a tab", path);
    for (const char *at = path; *at; at++) {
        /* Backslashes stand for themselves, except in a run that ends at a space. */
        bool guards_a_space = *at == '\\' && at[strspn(at, "\\")] == ' ';
        if (*at == ' ' || *at == '#' || *at == ':' || guards_a_space)
            gk_buffer_add_byte(out, '\\');
        else if (*at == '$')
            gk_buffer_add_byte(out, '$');
        gk_buffer_add_byte(out, *at);
    }
    return GK_OK;
}

static gk_status add_rules(const gk_paths *targets, const gk_paths *inputs, gk_diag *diag,
                           gk_place place, gk_buffer *out)
{
    for (size_t i = 0; i < targets->count; i++) {
        GK_TRY(add_escaped(targets->items[i], diag, place, out));
        gk_buffer_add_text(out, i + 1 < targets->count ? " " : ":");
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const char *odd = strpbrk(inputs->items[i], "\"&'*;<=>?^`|%");
        if (odd)
            gk_warning(diag, place, "depfile", "Make or Ninja may misread the %c in %s", *odd,
                       inputs->items[i]);
        gk_buffer_add_text(out, " \\\n  ");
        GK_TRY(add_escaped(inputs->items[i], diag, place, out));
    }
    gk_buffer_add_text(out, "\n");
    /* An empty rule for each input keeps Make going when that file is deleted. */
    for (size_t i = 0; i < inputs->count; i++) {
        gk_buffer_add_text(out, "\n");
        GK_TRY(add_escaped(inputs->items[i], diag, place, out));
        gk_buffer_add_text(out, ":\n");
    }
    return gk_buffer_status(out);
}

/* An atlas's first descriptor is the last of its files to be replaced. */
static const char *first_descriptor(const gk_record *record)
{
    size_t end = record->files.count;
    while (record->files.items[end - 1].state == GK_STATE_REMOVED)
        end--;
    return record->files.items[end - 1].path;
}

gk_status gk_depfile_write(const gk_build *build, const size_t *atlases, size_t count,
                           gk_diag *diag, gk_place place, gk_buffer *out)
{
    gk_paths targets = {0}, inputs = {0};
    gk_status status = gk_build_list_inputs(build, atlases, count, &inputs, &inputs);
    for (size_t i = 0; i < count && status == GK_OK; i++)
        if (build->records.items[atlases[i]]->files.count)
            status = GK_PUSH(&targets, first_descriptor(build->records.items[atlases[i]]));
    if (status == GK_OK && targets.count)
        status = add_rules(&targets, &inputs, diag, place, out);
    free(targets.items);
    free(inputs.items);
    return status;
}
