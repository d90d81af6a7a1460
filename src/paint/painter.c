/* A painter's memory, and its choice of vectors. */
#include "paint/painter.h"

#include <stdlib.h>

#include "base/processor.h"
#include "paint/forms.h"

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
    free(painter->contacts.items);
    free(painter->cuts.items);
    free(painter->runs.items);
    free(painter->visited.items);
    free(painter->scan_pieces.items);
    free(painter->samples.items);
    free(painter->edges.items);
    free(painter->sides.items);
    free(painter->candidates.items);
    free(painter->distances.items);
    free(painter->corners.items);
    free(painter->sums.items);
    free(painter->plane.items);
    free(painter->rows.items);
    free(painter->weights.items);
    free(painter->vectors.items);
    free(painter);
}

void *gk_vector_scratch(gk_painter *painter, size_t bytes)
{
    enum { CACHE_LINE = 64 };
    if (!GK_SCRATCH(&painter->vectors, bytes + CACHE_LINE))
        return NULL;
    return painter->vectors.items + (CACHE_LINE - (uintptr_t)painter->vectors.items % CACHE_LINE);
}

bool gk_painter_uses_avx2(gk_painter *painter)
{
#ifdef GK_HAVE_AVX2_FORM
    if (!painter->knows_processor)
        painter->uses_avx2 = gk_processor_has_avx2();
    painter->knows_processor = true;
#endif
    return painter->uses_avx2;
}

void gk_painter_forbid_avx2(gk_painter *painter)
{
    painter->knows_processor = true;
    painter->uses_avx2 = false;
}
