/* glyphkiln: bake fonts into texture atlases with a BMFont descriptor.
 *
 * Strings are UTF-8. The library has no global state, never prints and never exits. A handle
 * serves one thread at a time, and separate handles are independent.
 *
 * The library allocates every struct that it returns, and later versions may add fields at the
 * end: reach each item through its function, never by pointer arithmetic. Enums may gain values.
 */
#ifndef GLYPHKILN_H
#define GLYPHKILN_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GK_BUILDING_DLL)
#define GK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GK_API __attribute__((visibility("default")))
#else
#define GK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, such as "1.1.0". */
GK_API const char *gk_version(void);

/* ---- Statuses and diagnostics ---- */

typedef enum gk_status {
    GK_OK = 0,
    GK_DIFFERENT = 1,    /* gk_build_check found something that a write would change */
    GK_BAD_INPUT = 2,    /* a diagnostic gives the place and the cause */
    GK_SYSTEM_ERROR = 3, /* input or output failed; a diagnostic says how */
    GK_NO_MEMORY = 4,    /* comes with no diagnostic */
} gk_status;

typedef enum gk_severity { GK_NOTE, GK_WARNING, GK_ERROR } gk_severity;

typedef struct gk_diagnostic {
    gk_severity severity;
    const char *code;    /* a name that never changes, such as "missing-character" */
    const char *message; /* one line */
    const char *file;    /* NULL when no file is concerned */
    int line, column;    /* from 1, in characters; 0 when unknown */
} gk_diagnostic;

/* Both run on the thread that called the library. Their arguments are valid until they return. */
typedef void gk_diagnostic_fn(void *user, const gk_diagnostic *diagnostic);
typedef void gk_progress_fn(void *user, const char *stage, size_t done, size_t total);

/* ---- Builds ---- */

/* Loaded configs, with the threads, fonts and string files that their atlases share. */
typedef struct gk_build gk_build;
/* A descriptor, with its pages if it was baked. Free it before the build that made it. */
typedef struct gk_atlas gk_atlas;

typedef enum gk_build_option {
    GK_BUILD_THREADS,   /* 1 to 256, or 0 (the default) for one on each core */
    GK_BUILD_STRICT,    /* 1 treats warnings as errors */
    GK_BUILD_REPACK,    /* 1 ignores the previous placements under packing.stable */
    GK_BUILD_TOLERANCE, /* 0 to 255: check drawn glyphs; a channel may differ by this much */
    GK_BUILD_COVERAGE,  /* 1: check only that every required character is there */
} gk_build_option;

/* Returns NULL when memory runs out. */
GK_API gk_build *gk_build_new(void);
GK_API void gk_build_free(gk_build *build);

GK_API void gk_build_on_diagnostic(gk_build *build, gk_diagnostic_fn *handler, void *user);
GK_API void gk_build_on_progress(gk_build *build, gk_progress_fn *handler, void *user);
GK_API gk_status gk_build_set(gk_build *build, gk_build_option option, int value);
/* Replaces output.dir in the configs that are loaded afterwards. The string is copied. */
GK_API gk_status gk_build_set_output_dir(gk_build *build, const char *dir);

/* Each adds a config's atlases to the build, or none on failure. For a config in memory, `path`
 * names it in diagnostics, and paths in the config are relative to that path's folder. If `path` is
 * NULL, they are relative to the working folder. */
GK_API gk_status gk_build_load_file(gk_build *build, const char *path);
GK_API gk_status gk_build_load_memory(gk_build *build, const char *yaml, size_t size,
                                      const char *path);

GK_API size_t gk_build_atlas_count(const gk_build *build);
/* The name with its size and locale filled in, owned by the build; NULL past the end. */
GK_API const char *gk_build_atlas_name(const gk_build *build, size_t index);

/* Bakes one atlas in memory, from its fonts, images and string files as they are now. The caller
 * frees *atlas, which is NULL on failure. */
GK_API gk_status gk_build_bake(gk_build *build, size_t index, gk_atlas **atlas);
/* Replaces all of a baked atlas's files, or none. A file that is up to date is not written. */
GK_API gk_status gk_build_write(gk_build *build, gk_atlas *atlas);
/* Compares a baked atlas with its files and writes nothing. Each difference is a diagnostic. */
GK_API gk_status gk_build_check(gk_build *build, gk_atlas *atlas);
/* Reads a BMFont descriptor in text, XML, binary or JSON format, but not its pages. The caller
 * frees *atlas, which is NULL on failure. */
GK_API gk_status gk_build_read(gk_build *build, const char *path, gk_atlas **atlas);

/* ---- Atlases ---- */

typedef struct gk_info {
    const char *face;
    int32_t size, line_height, base; /* pixels */
    size_t glyph_count, pair_count, page_count;
    double fill;    /* the share of the pages that rectangles cover, from 0 to 1 */
    uint64_t bytes; /* the size of all its files, once written or checked */
} gk_info;

/* Draw the rectangle at (pen + xoffset, top of the line + yoffset), then advance the pen. */
typedef struct gk_glyph {
    uint32_t id; /* the code point */
    int32_t x, y, width, height;
    int32_t xoffset, yoffset, xadvance;
    int32_t page;
    int32_t channels; /* 1 blue, 2 green, 4 red, 8 alpha, 15 all */
} gk_glyph;

typedef struct gk_pair {
    uint32_t first, second; /* code points, left then right */
    int32_t amount;         /* pixels added to the pen between them */
} gk_pair;

typedef struct gk_page {
    const char *file; /* relative to the descriptor */
    int32_t width, height;
} gk_page;

GK_API void gk_atlas_free(gk_atlas *atlas);

/* The atlas owns these results. Glyphs are sorted by id, and pairs by first, then second. An
 * index past the end, or an id that is not there, gives NULL. */
GK_API const gk_info *gk_atlas_info(const gk_atlas *atlas);
GK_API const gk_glyph *gk_atlas_glyph(const gk_atlas *atlas, size_t index);
GK_API const gk_glyph *gk_atlas_find_glyph(const gk_atlas *atlas, uint32_t id);
GK_API const gk_pair *gk_atlas_pair(const gk_atlas *atlas, size_t index);
GK_API const gk_page *gk_atlas_page(const gk_atlas *atlas, size_t index);

/* Copies a baked page as its file would decode: RGBA, 8 bits each, top row first.
 * GK_BAD_INPUT if there is no such page or `size` is less than width * height * 4. */
GK_API gk_status gk_atlas_copy_pixels(const gk_atlas *atlas, size_t page, uint8_t *rgba,
                                      size_t size);

/* ---- The rectangle packer by itself ---- */

typedef struct gk_packer gk_packer;

typedef enum gk_algorithm {
    GK_ALGORITHM_ANCHOR,
    GK_ALGORITHM_MAXRECTS,
    GK_ALGORITHM_SPACES,
    GK_ALGORITHM_BEST,
} gk_algorithm;

typedef enum gk_order {
    GK_ORDER_AUTO,
    GK_ORDER_LONGEST_SIDE,
    GK_ORDER_HEIGHT,
    GK_ORDER_WIDTH,
    GK_ORDER_AREA,
    GK_ORDER_PERIMETER,
} gk_order;

typedef enum gk_heuristic { GK_HEURISTIC_BL, GK_HEURISTIC_BSSF, GK_HEURISTIC_BAF } gk_heuristic;

/* Each comment ends with the default. */
typedef enum gk_packer_option {
    GK_PACKER_ALGORITHM,    /* a gk_algorithm; anchor */
    GK_PACKER_ORDER,        /* a gk_order; auto */
    GK_PACKER_HEURISTIC,    /* a gk_heuristic, for maxrects; bottom-left */
    GK_PACKER_DISCARD_STEP, /* for spaces, the smallest step between page sizes; 1 */
    GK_PACKER_ROTATE,       /* 1 allows rectangles to be rotated by 90 degrees; 0 */
    GK_PACKER_SPACING,      /* texels between rectangles; 0 */
    GK_PACKER_ALIGN,        /* rectangles start on multiples of it; 1 */
    GK_PACKER_MAX_WIDTH,    /* 4096 */
    GK_PACKER_MAX_HEIGHT,   /* 4096 */
    GK_PACKER_ANY_SIZE,     /* 1 allows page sides that are not powers of two; 0 */
    GK_PACKER_WIDTH,        /* one page of this width, as short as possible; 0 for off */
} gk_packer_option;

typedef struct gk_placement {
    int32_t page, x, y;
    int32_t width, height; /* as placed */
    int32_t rotated;       /* 1 or 0 */
} gk_placement;

/* Returns NULL when memory runs out. */
GK_API gk_packer *gk_packer_new(void);
GK_API void gk_packer_free(gk_packer *packer);

GK_API void gk_packer_on_diagnostic(gk_packer *packer, gk_diagnostic_fn *handler, void *user);
GK_API gk_status gk_packer_set(gk_packer *packer, gk_packer_option option, int value);
GK_API gk_status gk_packer_add(gk_packer *packer, int32_t width, int32_t height);
/* A diagnostic about one rectangle has its number, from 1, as the line. */
GK_API gk_status gk_packer_run(gk_packer *packer);

/* The packer owns these results until it next changes. NULL past the end. Placements are in the
 * order that the rectangles were added, and a page's `file` is NULL. */
GK_API size_t gk_packer_page_count(const gk_packer *packer);
GK_API const gk_page *gk_packer_page(const gk_packer *packer, size_t index);
GK_API const gk_placement *gk_packer_placement(const gk_packer *packer, size_t index);

#ifdef __cplusplus
}
#endif

#endif
