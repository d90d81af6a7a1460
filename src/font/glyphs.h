/* The script and the language that HarfBuzz shapes a character with. */
#pragma once

#include "font/state.h"

/* HB_SCRIPT_COMMON for a character with no script of its own. */
hb_script_t gk_script_of(uint32_t codepoint);
/* The script that a BCP 47 tag is mostly written in; Latin for NULL. */
hb_script_t gk_script_of_language(const char *tag);
hb_language_t gk_font_language(const gk_font *font);
