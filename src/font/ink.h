/* The size of the trimmed bitmap that an outline would give, found from its edges alone. */
#pragma once

#include "font/face.h"
#include "font/font.h"

/* For an antialiased outline. It may change the slot's outline. */
gk_status gk_slot_measure_ink(const gk_face *face, bool is_oversampled, gk_ink *ink);
