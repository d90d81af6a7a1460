/* Saving a picture that a command has drawn. */
#pragma once

#include "base/diag.h"
#include "model/bitmap.h"

/* Writes it as PNG. It replaces an older picture, and moves any other file aside. */
gk_status gk_picture_save(const gk_bitmap *picture, const char *path, gk_diag *diag);
