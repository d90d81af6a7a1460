/* A bake's context, in the shapes that globs and lists of characters take. */
#pragma once

#include "bake/bake.h"

static inline gk_finder gk_finder_of(const gk_bake_context *context)
{
    return (gk_finder){context->globs, context->inputs, context->diag};
}

/* `all` is what the set of that name means. */
static inline gk_charset_sources gk_sources_of(const gk_bake_context *context,
                                               const gk_finder *finder, const gk_recipe *recipe,
                                               const gk_cpset *all)
{
    return (gk_charset_sources){recipe, finder, context->strings, context->pool, all};
}
