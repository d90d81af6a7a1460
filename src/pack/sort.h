/* A radix sort of numbered items. */
#pragma once

#include "base/common.h"

/* Something to sort by a number. */
typedef struct gk_keyed {
    uint64_t key;
    uint32_t id;
} gk_keyed;

/* Sorts by rising key in linear time. Equal keys keep their order. */
gk_status gk_sort_keyed(gk_keyed *items, size_t count);
