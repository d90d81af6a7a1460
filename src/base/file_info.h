/* What the system says about one file. A zeroed one is absent. */
#pragma once

#include "base/common.h"

typedef enum gk_file_kind {
    GK_FILE_ABSENT,
    GK_FILE_PLAIN,
    GK_FILE_FOLDER,
    GK_FILE_OTHER, /* a device or a pipe */
} gk_file_kind;

typedef struct gk_file_info {
    gk_file_kind kind; /* of what a link points to */
    bool is_link;
    int error; /* 0, or the errno value when the system cannot say whether the name is taken */
    uint64_t device, inode; /* together they tell one file from every other */
    uint64_t size;
    int64_t changed_ns; /* since 1970 */
} gk_file_info;
