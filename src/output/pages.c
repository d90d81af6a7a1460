/* The page files of a baked atlas. */
#include "output/pages.h"

#include "base/system.h"
#include "image/image.h"

static gk_status check_colors(void *context, size_t index, int worker)
{
    (void)worker;
    const gk_outputs *outputs = context;
    return gk_image_check_colors(&outputs->task.baked->pages[index], outputs->task.recipe->storage);
}

static gk_status encode_page(void *context, size_t index, int worker)
{
    (void)worker;
    const gk_outputs *outputs = context;
    return gk_image_write(&outputs->task.baked->pages[index], outputs->task.recipe->storage, NULL,
                          gk_sink_of(&outputs->files.items[index].content));
}

gk_status gk_outputs_plan_pages(gk_outputs *outputs, bool encodes)
{
    const gk_recipe *recipe = outputs->task.recipe;
    size_t count = outputs->task.baked->page_count;
    gk_pool *pool = gk_pool_in_stage(outputs->task.pool, "compressing");
    gk_status status = gk_pool_run(pool, count, check_colors, outputs);
    if (status == GK_BAD_INPUT)
        return gk_image_refuse_colors(recipe->storage, outputs->task.diag,
                                      gk_recipe_place(recipe, "texture.pixels"));
    if (status != GK_OK || !encodes)
        return status;
    /* The best compression is too slow to do twice, so its files wait in memory. */
    if (recipe->storage.compression == GK_COMPRESSION_BEST)
        return gk_pool_run(pool, count, encode_page, outputs);
    for (size_t i = 0; i < count; i++)
        outputs->files.items[i].is_streamed = true;
    return GK_OK;
}

/* Counts bytes on their way to a sink, if it has one. */
typedef struct counter {
    gk_sink sink;
    uint64_t bytes;
} counter;

static gk_status count_bytes(void *context, const void *bytes, size_t size)
{
    counter *c = context;
    c->bytes += size;
    return c->sink.take ? gk_sink_add(c->sink, bytes, size) : GK_OK;
}

static gk_status send_page(void *context, gk_sink sink)
{
    const gk_page_stream *stream = context;
    const gk_output_task *task = &stream->outputs->task;
    const gk_page_source *page = &task->baked->pages[stream->file - stream->outputs->files.items];
    counter sent = {.sink = sink};
    double start = gk_now();
    gk_status status =
        gk_image_write(page, task->recipe->storage, gk_pool_in_stage(task->pool, "compressing"),
                       (gk_sink){count_bytes, &sent});
    stream->outputs->encode_seconds += gk_now() - start;
    if (status == GK_OK)
        stream->file->bytes = sent.bytes;
    return status;
}

gk_sender gk_page_sender(gk_page_stream *stream)
{
    return (gk_sender){send_page, stream};
}

/* Bytes that differ may still be the same picture, from an optimizer or another libdeflate. */
gk_status gk_page_compare_pixels(const gk_outputs *outputs, gk_output *file, const gk_buffer *old)
{
    const gk_baked *baked = outputs->task.baked;
    size_t page = (size_t)(file - outputs->files.items);
    gk_storage storage = outputs->task.recipe->storage;
    if (baked->page_gained[page] && (file->is_streamed || file->content.size))
        return GK_OK;
    gk_image_match match;
    GK_TRY(gk_image_compare((const uint8_t *)old->bytes, old->size, &baked->pages[page], storage,
                            &match));
    bool would_shrink = file->content.size && file->content.size < old->size;
    if (match == GK_IMAGE_SAME && !would_shrink)
        file->state = GK_STATE_CURRENT;
    file->differs_only_in_storage = match == GK_IMAGE_SAME_PIXELS;
    return GK_OK;
}

gk_status gk_outputs_measure_pages(gk_outputs *outputs)
{
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output *file = &outputs->files.items[i];
        if (file->is_streamed && file->state != GK_STATE_CURRENT)
            GK_TRY(send_page(&(gk_page_stream){outputs, file}, (gk_sink){0}));
    }
    return GK_OK;
}
