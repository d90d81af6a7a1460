/* A string as a row of symbols, which is the form that shaping, wrapping and reordering work on.
 *
 * A symbol may be drawn by the game, or written to a copy of the string's file, or both. A unit is
 * what moves as one: a cluster (a letter with its marks, or an emoji sequence), or a placeholder
 * with its sample. */
#pragma once

#include "base/buffer.h"
#include "text/parts.h"

typedef enum gk_role {
    /* Drawn and written. */
    GK_ROLE_CHAR,
    GK_ROLE_GLYPH, /* shaped ahead */
    /* Only drawn: what the game puts in the place of the symbol before. */
    GK_ROLE_SAMPLE,
    /* Only written. */
    GK_ROLE_OTHER_CASE, /* a character that the game shows in another case */
    GK_ROLE_PART,       /* a placeholder or a lone tag */
    GK_ROLE_OPEN,
    GK_ROLE_CLOSE,
    GK_ROLE_BREAK,
} gk_role;

enum { GK_NEW_BREAK = (1 << 21) - 1 }; /* the id of a line break that the original lacks */

typedef struct gk_symbol {
    unsigned id : 21;    /* a code point; from GK_ROLE_PART on, the index of a part */
    unsigned role : 3;   /* a gk_role */
    unsigned level : 7;  /* Unicode's embedding level: odd for right to left */
    unsigned joined : 1; /* it is in one cluster with the symbol before */
    uint32_t letter;     /* the original's character, which decides where a line may break */
} gk_symbol;

typedef GK_ARRAY(gk_symbol) gk_symbols;

static inline bool gk_is_drawn(gk_symbol symbol)
{
    return symbol.role <= GK_ROLE_SAMPLE;
}

static inline bool gk_is_space(gk_symbol symbol)
{
    return symbol.id == ' ' && gk_is_drawn(symbol);
}

static inline bool gk_starts_unit(gk_symbol symbol)
{
    return !symbol.joined && symbol.role != GK_ROLE_SAMPLE;
}

/* Each function that has an `out` replaces its content. */

gk_status gk_symbols_of(const gk_parts *parts, gk_symbols *out);

/* Draws the text in the case that a game would show it in. What is written stays the same. */
gk_status gk_symbols_change_case(const gk_symbols *symbols, gk_case wanted, const char *language,
                                 gk_symbols *out);

/* Appends the text for a copy. A new break is written as `newline`. Each tag of the file's own
 * format stands between two GK_RAW_MARK bytes. */
void gk_symbols_write(const gk_symbols *symbols, const gk_parts *parts, const char *newline,
                      gk_buffer *text);
