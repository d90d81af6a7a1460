/* Memory for thousands of pictures that are freed together. Any thread may add to it.
 *
 * It takes the system's large pages where it can. Asking for each small page in turn would cost an
 * eighth of a bake. */
#pragma once

#include "base/common.h"

typedef struct gk_bulk gk_bulk;

gk_bulk *gk_bulk_new(void); /* NULL when memory runs out */
void gk_bulk_free(gk_bulk *bulk);

/* Gives a copy of some bytes, or NULL. `more` is a guess of how many such calls will follow. */
void *gk_bulk_copy(gk_bulk *bulk, const void *bytes, size_t size, size_t more);
/* Takes over memory from malloc. On failure the caller still owns it. */
gk_status gk_bulk_adopt(gk_bulk *bulk, void *memory);
