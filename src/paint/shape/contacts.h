/* Finding the pieces of a shape that come near one another. */
#pragma once

#include "paint/forms.h"
#include "paint/shape/shape.h"

/* Two pieces that may meet. */
typedef struct gk_contact {
    uint32_t first, second;
} gk_contact;

enum { GK_MAX_CONTACTS = 1 << 18 };

/* Sets the painter's `contacts` to the pairs of pieces whose boxes lie within `gap` of each other.
 * A piece is not paired with the next one in its loop, unless that one turns by more than a right
 * angle. The search stops once it has more than GK_MAX_CONTACTS pairs. */
GK_BOTH_FORMS(gk_status, gk_contacts_find, const gk_shape *shape, float gap);
#define gk_contacts_find(...) GK_BEST_FORM(gk_contacts_find, __VA_ARGS__)
