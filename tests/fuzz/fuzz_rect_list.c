/* Any bytes as a list of rectangles: read or refused with a reason, and packed if read. */
#include <stdlib.h>

#include "cli/rect_list.h"

enum { MOST_PACKED = 48 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool overlap(const gk_placement *a, const gk_placement *b)
{
    return a->page == b->page && GK_MAX(a->x, b->x) < GK_MIN(a->x + a->width, b->x + b->width) &&
           GK_MAX(a->y, b->y) < GK_MIN(a->y + a->height, b->y + b->height);
}

static void check_layout(const gk_packer *packer, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const gk_placement *rect = gk_packer_placement(packer, i);
        const gk_page *page = gk_packer_page(packer, (size_t)rect->page);
        if (rect->width > 0 && rect->height > 0 &&
            (rect->x + rect->width > page->width || rect->y + rect->height > page->height))
            abort();
        for (size_t j = 0; j < i; j++)
            if (overlap(rect, gk_packer_placement(packer, j)))
                abort();
    }
}

/* The input's size picks the options, so that every byte of it is the list's. */
static void pack(const cli_rects *rects, size_t choice)
{
    gk_packer *packer = gk_packer_new();
    if (!packer)
        return;
    gk_packer_set(packer, GK_PACKER_ALGORITHM, (int)(choice % GK_ALGORITHM_BEST));
    gk_packer_set(packer, GK_PACKER_ORDER, (int)(choice / 3 % (GK_ORDER_PERIMETER + 1)));
    gk_packer_set(packer, GK_PACKER_ROTATE, choice % 5 == 0);
    gk_packer_set(packer, GK_PACKER_ANY_SIZE, choice % 7 < 3);
    size_t count = GK_MIN(rects->count, MOST_PACKED);
    for (size_t i = 0; i < count; i++)
        if (gk_packer_add(packer, rects->items[i].width, rects->items[i].height) != GK_OK)
            abort();
    if (gk_packer_run(packer) == GK_OK)
        check_layout(packer, count);
    gk_packer_free(packer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gk_buffer text = {0};
    gk_diag diag = {0};
    cli_rects rects = {0};
    gk_buffer_add(&text, bytes, size);
    gk_status status = cli_read_rects(&text, "list.txt", &diag, &rects);
    if ((status == GK_BAD_INPUT) != (diag.errors > 0))
        abort();
    if (status == GK_OK)
        pack(&rects, size);
    free(rects.items);
    gk_buffer_free(&text);
    return 0;
}
