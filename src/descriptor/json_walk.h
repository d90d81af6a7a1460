/* Walking the JSON of a descriptor or a sheet of frames, member by member. */
#pragma once

#include "descriptor/reading.h"
#include "syntax/json.h"

/* Called with the reader on a member. It must leave the reader on that member's last token. */
typedef gk_status gk_json_visit_fn(void *context);

/* Opens `json` on a file that holds one object, visits its members, and closes it again. */
gk_status gk_json_walk(const char *bytes, size_t size, const char *path, gk_diag *diag,
                       gk_json *json, gk_json_visit_fn *visit, void *context);
/* The same for a descriptor. Meanwhile, the reading's messages name the place of `json`. */
gk_status gk_json_walk_descriptor(gk_reading *reading, gk_json *json, gk_json_visit_fn *visit,
                                  void *context);

/* Visits the members of the object or array that the reader is on. A value of another `kind` is an
 * error, whose message calls the value `name`. */
gk_status gk_json_each(gk_json *json, gk_json_kind kind, const char *name, gk_json_visit_fn *visit,
                       void *context);
