/* Choosing between the two forms in which the hot loops are compiled. See paint/wide.h. */
#pragma once

#include "paint/paint.h"

/* Names a function in the form that is being compiled. */
#ifdef GK_AVX2_FORM
#define GK_THIS_FORM(name) name##_avx2
#else
#define GK_THIS_FORM(name) name##_narrow
#endif

/* Declares both forms of a function whose first parameter is the painter. */
#define GK_BOTH_FORMS(result, name, ...)                                                           \
    result name##_narrow(gk_painter *painter, __VA_ARGS__);                                        \
    result name##_avx2(gk_painter *painter, __VA_ARGS__)

/* Calls the form that suits the painter. */
#ifdef GK_HAVE_AVX2_FORM
#define GK_BEST_FORM(name, painter, ...)                                                           \
    (gk_painter_uses_avx2(painter) ? name##_avx2 : name##_narrow)(painter, __VA_ARGS__)
#else
#define GK_BEST_FORM(name, painter, ...) name##_narrow(painter, __VA_ARGS__)
#endif

bool gk_painter_uses_avx2(gk_painter *painter);
/* For comparing the forms. */
void gk_painter_forbid_avx2(gk_painter *painter);
