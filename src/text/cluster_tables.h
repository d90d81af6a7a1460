/* The tables that make_cluster_tables.py generates. */
#pragma once

#include "model/ranges.h"

/* Two of these in a row make a flag. */
static inline bool gk_is_flag_letter(uint32_t codepoint)
{
    return codepoint >= 0x1F1E6 && codepoint <= 0x1F1FF;
}

extern const gk_ranges gk_extending_table;  /* marks, joiners and selectors */
extern const gk_ranges gk_picture_table;    /* Extended_Pictographic */
extern const gk_ranges gk_small_kana_table; /* and the long vowel mark */
