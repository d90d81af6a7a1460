/* The tables that make_cluster_tables.py generates. */
#pragma once

#include "model/ranges.h"

extern const gk_ranges gk_extending_table; /* marks, joiners and selectors */
extern const gk_ranges gk_picture_table;   /* Extended_Pictographic */
