/* How the frames of a baked atlas differ from those on disk. */
#pragma once

#include "output/output.h"

enum { GK_NAMES_ONLY = -1 };

/* Compares the frames on disk with the atlas's by name, wherever they are packed, and reports those
 * that differ by more than the tolerance. With GK_NAMES_ONLY, they need only be there. An atlas
 * with no frames files agrees. */
gk_status gk_frames_review(const gk_output_task *task, int tolerance, bool *agrees);
