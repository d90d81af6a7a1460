/* What the readers of YAML and of Unity's tables share: the tree, and its scalars' places. */
#pragma once

#include "strings/reader.h"
#include "syntax/yaml.h"

typedef struct gk_yaml_file {
    gk_reader *reader;
    gk_yaml_node documents;

    /* Private. */
    gk_arena arena;
    GK_ARRAY(const char *) lines;
    int line, column; /* of `at`, so that a long line is walked only once */
    const char *at;
} gk_yaml_file;

/* Parses the reader's file, which may be in Unity's dialect. Close it after a failure too. */
gk_status gk_yaml_file_open(gk_reader *reader, gk_diag *diag, gk_yaml_file *file);
void gk_yaml_file_close(gk_yaml_file *file);

/* Emits a scalar under the reader's current key. */
void gk_yaml_file_emit(gk_yaml_file *file, const gk_yaml_node *node);
