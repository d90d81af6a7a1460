/* What the processor can do. */
#include "base/processor.h"

#ifdef __x86_64__

#include <cpuid.h>

bool gk_processor_has_avx2(void)
{
    enum { SAVES_SSE_AND_AVX = 6 };
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    /* The system must save the wide registers too, when it changes threads. */
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & SAVES_SSE_AND_AVX) == SAVES_SSE_AND_AVX &&
           __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

#else

bool gk_processor_has_avx2(void)
{
    return false;
}

#endif
