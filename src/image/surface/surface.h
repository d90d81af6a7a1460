/* TGA, DDS and KTX2. Each is a header of its own around a *surface*: levels of plain rows or of
 * blocks. The functions are as their namesakes in image/image.h. */
#pragma once

#include "image/image.h"
#include "image/texels.h"

enum { GK_MOST_LEVELS = 15 }; /* of the largest page */

typedef struct gk_surface {
    gk_storage storage; /* as far as a file tells it */
    gk_size size;
    gk_texel_layout layout; /* unless it has blocks */
    bool is_bottom_up;
    int level_count;
    uint64_t offsets[GK_MOST_LEVELS]; /* where each level starts in the file */
} gk_surface;

/* The bytes of a row of texels, or of blocks. */
size_t gk_surface_row_bytes(const gk_surface *surface, int level);
size_t gk_surface_level_bytes(const gk_surface *surface, int level);

typedef struct gk_container {
    const char *title; /* in messages */
    const char *code;  /* of a damaged file's error */
    bool blue_first;   /* in the files that are written */
    /* Reads the rest of a header whose size is in `surface` and within the limits. Gives NULL, or
     * why the file cannot be read. The caller checks that the levels are in the file. */
    const char *(*read_header)(const uint8_t *bytes, size_t size, gk_surface *surface);
    /* Appends the header to an empty buffer, and sets the offsets. */
    void (*write_header)(gk_surface *surface, gk_buffer *file);
} gk_container;

extern const gk_container gk_tga, gk_dds, gk_ktx2;
bool gk_tga_size(const uint8_t *bytes, size_t size, gk_size *out);
bool gk_dds_size(const uint8_t *bytes, size_t size, gk_size *out);
bool gk_ktx2_size(const uint8_t *bytes, size_t size, gk_size *out);

gk_status gk_surface_write(const gk_container *container, const gk_page_source *page,
                           gk_storage storage, gk_pool *pool, gk_sink sink);
/* These two take the size that the container's own function found. */
gk_status gk_surface_decode(const gk_container *container, gk_size found, const uint8_t *bytes,
                            size_t size, const char *path, gk_diag *diag, gk_bitmap *out,
                            gk_storage *stored);
gk_status gk_surface_compare(const gk_container *container, gk_size found, const uint8_t *bytes,
                             size_t size, const gk_page_source *page, gk_storage storage,
                             gk_image_match *match);

/* The two steps of writing. The first appends the header to an empty buffer. */
gk_surface gk_surface_plan(const gk_container *container, gk_size size, gk_storage storage,
                           gk_buffer *header);
gk_status gk_surface_send_level(const gk_surface *surface, int level, const gk_page_source *texels,
                                gk_pool *pool, gk_sink sink);

/* ---- For the containers ---- */

extern const char gk_cut_short[];

/* Appends numbers of four bytes each. */
void gk_add_fields(gk_buffer *file, const uint32_t *fields, size_t count);
/* A width and a height of four bytes each. */
gk_size gk_load_size(const uint8_t *width, const uint8_t *height);
/* Sets the count of levels that a header gives, where 0 means 1. Gives NULL, or what is wrong. */
const char *gk_surface_take_levels(gk_surface *surface, uint32_t count);
/* Puts the levels one after another, from the largest. */
void gk_surface_lay_out(gk_surface *surface, uint64_t start);
