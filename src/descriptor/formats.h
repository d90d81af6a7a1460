/* Descriptors as files: the formats that they are written in and read from. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"
#include "model/descriptor.h"

/* What follows the atlas's name in the file's name: ".fnt", ".bin.fnt" and so on. */
const char *gk_format_ending(gk_format format);

/* Appends the descriptor in any format but frames. A value that its
 * field cannot hold is an error at `place`. */
gk_status gk_descriptor_write(const gk_descriptor *descriptor, gk_format format, gk_diag *diag,
                              gk_place place, gk_buffer *out);

/* Appends the frames of one page. `sheets` holds the frames file's name for each page. */
gk_status gk_frames_write(const gk_descriptor *descriptor, size_t page, const char *const *sheets,
                          gk_buffer *out);

/* Appends a sheet's frames, unsorted, and its page. `out` already holds the earlier sheets. The
 * caller frees it, also on failure. */
gk_status gk_frames_parse(const char *bytes, size_t size, const char *path, gk_diag *diag,
                          gk_descriptor *out);
/* The same with no report, and GK_BAD_INPUT unless the sheet says that glyphkiln wrote it. The
 * first sheet of an atlas tells how many there are in all. */
gk_status gk_frames_parse_own(const char *bytes, size_t size, gk_descriptor *out,
                              size_t *sheet_count);

/* Reads any format but frames, and recognizes which one by the content. The caller frees `out`,
 * also on failure. Glyphs and pairs come sorted, and every glyph's page exists; rectangles may lie
 * outside their page, and the pages' file names may be anything. `format` may be NULL. */
typedef gk_status gk_descriptor_parser(const char *bytes, size_t size, const char *path,
                                       gk_diag *diag, gk_descriptor *out, gk_format *format);
/* Flaws in other tools' files that engines accept, such as fractions and wrong counts, are
 * warnings. */
gk_descriptor_parser gk_descriptor_parse;
/* For a file that glyphkiln should have written, where such a flaw is damage and so an error. */
gk_descriptor_parser gk_descriptor_parse_own;
/* Reads just enough to know that this is a descriptor, and gives the names of its pages. It is far
 * quicker, and reports nothing. */
gk_status gk_descriptor_parse_pages(const char *bytes, size_t size, gk_descriptor *out);
gk_status gk_descriptor_load(const char *path, gk_diag *diag, gk_descriptor *out,
                             gk_format *format);
gk_status gk_descriptor_load_own(const char *path, gk_diag *diag, gk_descriptor *out,
                                 gk_format *format);
