/* The rules of one packing. */
#include "model/packing.h"

#include "base/limits.h"

const char *const gk_algorithm_names[] = {"anchor", "maxrects", "spaces", "best", NULL};
const char *const gk_order_names[] = {"auto", "longest-side", "height", "width",
                                      "area", "perimeter",    NULL};
const char *const gk_heuristic_names[] = {"bl", "bssf", "baf", NULL};

gk_pack_rules gk_pack_rules_default(void)
{
    return (gk_pack_rules){
        .discard_step = 1,
        .min = {1, 1},
        .max = {4096, 4096},
        .max_pages = GK_MAX_PAGES,
        .power_of_two = true,
        .equal_pages = true,
        .spacing_x = 1,
        .spacing_y = 1,
        .align = 1,
        .layers = 1,
    };
}
