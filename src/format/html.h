/* One HTML file that shows an atlas, and draws typed text from it. */
#pragma once

#include "base/buffer.h"
#include "model/descriptor.h"
#include "model/texture.h"

/* Appends the page, which finds the PNG files beside itself. Its bytes depend only on the
 * arguments. */
gk_status gk_html_write(const char *name, const gk_descriptor *descriptor, gk_storage storage,
                        gk_buffer *out);
