/* Splitting a string into text, line breaks, placeholders and tags. */
#pragma once

#include "model/strings.h"
#include "strings/entries.h"

typedef enum gk_part_kind {
    GK_PART_TEXT,
    GK_PART_BREAK,
    GK_PART_PLACEHOLDER,
    GK_PART_LONE_TAG,
    GK_PART_OPENING_TAG,
    GK_PART_CLOSING_TAG,
} gk_part_kind;

enum { GK_NO_PART = -1 };

typedef struct gk_part {
    gk_part_kind kind;
    gk_slice written;
    gk_slice name;      /* of a tag or a placeholder: what is inside its brackets */
    gk_slice shown;     /* what a placeholder or a lone tag is measured as */
    char prefix;        /* a sign such as `$` that is measured before `shown`, or 0 */
    int32_t partner;    /* the other tag of a pair */
    int32_t parent;     /* for an opening tag, that of the pair around it, or GK_NO_PART */
    bool is_unnumbered; /* a placeholder that takes the next value, as `%s` and `{}` do */
    bool is_plural;     /* it chooses among several texts, as a plural or a select does */
    bool is_format_tag; /* a tag of the file's own format, not of the game's markup */
} gk_part;

/* A zeroed one is empty. It can be used for one string after another. */
typedef struct gk_parts {
    GK_ARRAY(gk_part) list;
    int32_t plural;       /* the first one, or GK_NO_PART */
    int32_t crossing_tag; /* the first closing tag that is not well nested, or GK_NO_PART */

    /* Private. */
    GK_ARRAY(int32_t) closers, open_tags;
} gk_parts;

/* A part of a string that its file's format defines: a tag in Android's XML, or Fluent's syntax. */
typedef struct gk_format_part {
    gk_byte_range range;
    bool is_tag;
} gk_format_part;

typedef GK_LIST(gk_format_part) gk_format_parts; /* in order */

/* `text` is valid UTF-8, and ends with a NUL. The parts point into it and into the rules. */
gk_status gk_parts_split(const gk_string_rules *rules, gk_slice text, gk_format_parts given,
                         gk_parts *parts);
void gk_parts_free(gk_parts *parts);
