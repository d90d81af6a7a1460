/* Fuzzes the changing of case: any bytes must become valid UTF-8, in every language. */
#include <stdlib.h>

#include "base/utf8.h"
#include "text/case.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const languages[] = {NULL, "tr", "lt", "el", "hy"};
    for (size_t i = 0; i < GK_COUNT(languages); i++) {
        gk_buffer out = {0};
        gk_change_case((const char *)data, size, GK_CASE_UPPER, languages[i], &out);
        gk_change_case((const char *)data, size, GK_CASE_LOWER, languages[i], &out);
        if (gk_utf8_check(gk_buffer_text(&out), out.size) != out.size)
            abort();
        gk_buffer_free(&out);
    }
    return 0;
}
