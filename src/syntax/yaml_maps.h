/* The pairs of a YAML map: merge keys and repeated keys. */
#pragma once

#include "syntax/yaml.h"

/* Moves a map's pairs to the arena, with its merges done and its keys checked. */
gk_status gk_yaml_keep_pairs(gk_yaml_node *map, const gk_yaml_rules *rules, gk_arena *arena,
                             gk_diag *diag);
