/* Hashing bytes, and sizing hash tables. */
#pragma once

#include "base/common.h"

/* A quick hash for tables in memory. Nothing that is written may depend on it. */
uint64_t gk_hash(const void *bytes, size_t size);
/* A power of two of slots that this many items leave half empty. */
size_t gk_hash_slots(size_t item_count);
