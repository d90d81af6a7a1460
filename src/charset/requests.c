/* The list of requests, which keeps the string files that they point into. */
#include "charset/requests.h"

#include <stdlib.h>

gk_status gk_requests_push(gk_requests *requests, gk_request request)
{
    GK_TRY(GK_PUSH(&requests->list, request));
    if (request.chars)
        request.chars->references++;
    return GK_OK;
}

void gk_requests_free(gk_requests *requests)
{
    for (size_t i = 0; i < requests->list.count; i++)
        gk_file_chars_release(requests->list.items[i].chars);
    free(requests->list.items);
    free(requests->sets.items);
    gk_arena_free(&requests->arena);
    *requests = (gk_requests){0};
}

gk_status gk_requests_add_range(gk_requests *requests, gk_request request, gk_range range)
{
    gk_range *kept = gk_arena_alloc(&requests->arena, 1, sizeof *kept);
    if (!kept)
        return GK_NO_MEMORY;
    *kept = range;
    request.ranges = (gk_ranges){kept, 1};
    return gk_requests_push(requests, request);
}
