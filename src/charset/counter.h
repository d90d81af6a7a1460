/* Counting how often each part of a string file has each character. */
#pragma once

#include "base/common.h"

typedef struct gk_counter_slot {
    uint64_t key;
    uint32_t count; /* 0 for a free slot; a file is too small to overflow it */
} gk_counter_slot;

/* A hash table. A zeroed one is empty. */
typedef struct gk_counter {
    gk_counter_slot *slots; /* the owner frees them */
    size_t slot_count, used;
} gk_counter;

gk_status gk_counter_add(gk_counter *counter, size_t part, uint32_t codepoint);
uint32_t gk_counter_get(const gk_counter *counter, size_t part, uint32_t codepoint);
