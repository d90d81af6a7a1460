/* What the processor can do. */
#pragma once

#include "base/common.h"

/* It can take 0.1 ms in a virtual machine, so keep the answer. */
bool gk_processor_has_avx2(void);
