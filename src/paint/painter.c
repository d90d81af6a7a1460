/* Creating and freeing a painter. */
#include "paint/painter.h"

#include <stdlib.h>

gk_painter *gk_painter_new(void)
{
    return gk_zeroed(1, sizeof(gk_painter));
}

void gk_painter_free(gk_painter *painter)
{
    if (!painter)
        return;
    free(painter->flat.items);
    free(painter->shape.items);
    free(painter->traced.items);
    free(painter->grown[0].items);
    free(painter->grown[1].items);
    free(painter->boxes.items);
    free(painter->contacts.items);
    free(painter->cuts.items);
    free(painter->runs.items);
    free(painter->visited.items);
    free(painter->scan_pieces.items);
    free(painter->marks.items);
    free(painter->samples.items);
    free(painter->edges.items);
    free(painter->sides.items);
    free(painter->candidates.items);
    free(painter->distances.items);
    free(painter->corners.items);
    free(painter->quads.items);
    free(painter->sums.items);
    free(painter->plane.items);
    free(painter->rows.items);
    free(painter->weights.items);
    free(painter);
}
