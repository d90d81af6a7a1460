/* Runs a fuzz target on each file of a folder, in builds that have no libFuzzer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input gets a block of its exact size, so that a sanitizer sees any read past its end. */
static gk_status replay(const char *path, gk_diag *diag)
{
    gk_buffer file = {0};
    gk_status status = gk_file_read(path, GK_MAX_FILE_BYTES, diag, GK_NOWHERE, &file);
    uint8_t *data = status == GK_OK ? gk_zeroed(file.size, 1) : NULL;
    if (data) {
        fprintf(stderr, "%s\n", path);
        memcpy(data, gk_buffer_text(&file), file.size);
        LLVMFuzzerTestOneInput(data, file.size);
    } else {
        status = gk_worse(status, GK_SYSTEM_ERROR);
    }
    free(data);
    gk_buffer_free(&file);
    return status;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
        return EXIT_FAILURE;
    }
    gk_arena arena = {0};
    gk_diag diag = {0};
    gk_paths names = {0};
    gk_status status = gk_folder_list(arguments[1], &arena, &diag, GK_NOWHERE, &names);
    for (size_t i = 0; status == GK_OK && i < names.count; i++) {
        const char *path = gk_path_join(&arena, arguments[1], names.items[i]);
        status = path ? replay(path, &diag) : GK_NO_MEMORY;
    }
    bool replayed = status == GK_OK && names.count > 0;
    if (!replayed)
        fprintf(stderr, "%s is empty, or cannot be read\n", arguments[1]);
    free(names.items);
    gk_arena_free(&arena);
    return replayed ? EXIT_SUCCESS : EXIT_FAILURE;
}
