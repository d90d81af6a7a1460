/* Turning a BMFont configuration into a config, with the font and the icons that it names. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"

/* Appends the config, whose paths are relative to the working folder. The font is `font`, else the
 * file's own fontFile, else its fontName under `font_dir`. `face` chooses among the faces of
 * that file. Each of the three may be NULL. */
gk_status gk_import(const char *path, const char *font, const char *font_dir, const char *face,
                    gk_diag *diag, gk_buffer *out);
