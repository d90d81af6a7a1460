/* How a game shows its strings, as a config says under `strings`, and what became of each. */
#pragma once

#include "model/chars.h"

/* Each list of names is in the order of its enum, and ends with NULL. */
typedef enum gk_wrap { GK_WRAP_WORDS, GK_WRAP_UNICODE, GK_WRAP_NONE } gk_wrap;
extern const char *const gk_wrap_names[];

typedef enum gk_shaping { GK_SHAPE_NONE, GK_SHAPE_NEEDED, GK_SHAPE_ALL } gk_shaping;
extern const char *const gk_shaping_names[];

typedef enum gk_on_overflow {
    GK_OVERFLOW_WARN,
    GK_OVERFLOW_ERROR,
    GK_OVERFLOW_IGNORE
} gk_on_overflow;
extern const char *const gk_on_overflow_names[];

/* Two characters in UTF-8. With an empty `close` it stands for printf's placeholders. */
typedef struct gk_brackets {
    char open[5], close[5];
} gk_brackets;

typedef GK_LIST(gk_brackets) gk_bracket_list;

/* What a placeholder or a lone tag is measured as. */
typedef struct gk_sample {
    gk_located_text name;
    const char *text;
} gk_sample;

/* The room that a game gives to some of its strings. */
typedef struct gk_box {
    gk_located_texts keys; /* none for every string */
    int32_t width;         /* px, at scale 1 */
    int32_t lines;
    int32_t size;        /* of the atlas that draws it, at scale 1; 0 for any */
    gk_case letter_case; /* 0 for the text as it is written */
    gk_place place;
} gk_box;

typedef GK_LIST(gk_box) gk_boxes;

typedef struct gk_string_rules {
    bool is_given; /* the config has `strings` */
    gk_bracket_list markup, placeholders;
    GK_LIST(gk_sample) samples; /* sorted by name */
    const char *newline;        /* or NULL */
    gk_boxes boxes;
    gk_wrap wrap;
    gk_on_overflow overflow;
    bool break_lines;
    gk_shaping shape;
    const char *dir; /* of the copies, relative to the working folder */
} gk_string_rules;

/* The defaults, with no `dir`. */
gk_string_rules gk_string_rules_default(void);

static inline bool gk_makes_copies(const gk_string_rules *rules)
{
    return rules->break_lines || rules->shape != GK_SHAPE_NONE;
}

/* One string as the game will draw it. */
typedef struct gk_laid_string {
    const char *key;  /* empty for none */
    const char *file; /* relative to the config's folder */
    gk_place place;   /* with the file as messages name it */
    const char *text; /* as its file has it */
    /* The ids to draw from left to right, in UTF-8, with LF between the lines. Samples are filled
     * in, and tags are left out. */
    const char *shown;
    int32_t width, lines;         /* px of the widest line, and the count of lines */
    int32_t box_width, box_lines; /* 0 with no box */
    bool is_shaped, is_right_to_left, overflows;
} gk_laid_string;

typedef GK_ARRAY(gk_laid_string) gk_laid_strings;
