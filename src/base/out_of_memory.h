/* Noticing allocations that failed inside a library that does not say so. HarfBuzz goes on without
 * the table or lookup that it had no memory for, which would lose kerning in silence. */
#pragma once

#include "base/common.h"

/* Forgets what happened on this thread before. */
void gk_out_of_memory_reset(void);
/* GK_NO_MEMORY if an allocation has failed on this thread since either call, or else `status`. Ask
 * before any other call to the system, which could change errno. */
gk_status gk_unless_out_of_memory(gk_status status);
