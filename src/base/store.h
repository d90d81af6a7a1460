/* Writing files so that none is ever seen half written. */
#pragma once

#include "base/diag.h"
#include "base/file_info.h"
#include "base/stream.h"

/* A new file waits under a hidden name with the first ending until it is whole. The file that it
 * replaces waits under the second until the replacing can no longer fail. */
#define GK_STAGED_NEW_ENDING ".gk-new"
#define GK_STAGED_OLD_ENDING ".gk-old"

/* Makes a folder and those above it. */
gk_status gk_folder_make(const char *path, gk_diag *diag);

/* An advisory lock on a folder, shared between readers. Taking it waits for other holders. */
typedef struct gk_lock {
    intptr_t handle;
    bool held;
} gk_lock;

/* A folder that is absent or cannot be locked, as on some network drives, stays unlocked. */
gk_lock gk_folder_lock(const char *path, bool exclusive);
void gk_folder_unlock(gk_lock *lock);

/* gk_file_stat before a write. It fails unless the system can say what is there. */
gk_status gk_file_look(const char *path, gk_diag *diag, gk_file_info *found);

/* Writes a new file at `path`, never through a link, and removes it again on failure. Messages
 * call it `shown`, the name that it is meant to have in the end. */
gk_status gk_file_create(const char *path, const char *shown, const void *bytes, size_t size,
                         gk_diag *diag);
/* The same for bytes that are still to be made. */
gk_status gk_file_create_from(const char *path, const char *shown, gk_sender content,
                              gk_diag *diag);
/* Whether a plain file has just these bytes. The sending ends at the first that differs. */
gk_status gk_file_holds(const char *path, gk_sender content, bool *holds);
/* On Windows a program that has a file open can keep it from being replaced or removed. This waits
 * briefly for such a program, and then reports "cannot `action`". */
gk_status gk_file_wait_until_free(const char *path, const char *action, gk_diag *diag);
/* Puts `from` in the place of `to` in one step. Messages name `shown`. */
gk_status gk_file_rename(const char *from, const char *to, const char *shown, gk_diag *diag);
/* Gives a file a second name, where the file system can. */
bool gk_file_link(const char *path, const char *second_name);
/* A file that is already gone is no failure. */
gk_status gk_file_remove(const char *path, gk_diag *diag);

/* Replaces one file in one step, making its folder if need be, unless it already holds these
 * bytes. A link, a device or a pipe is simply written to. */
gk_status gk_file_save(const char *path, const void *bytes, size_t size, gk_diag *diag);
