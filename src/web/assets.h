/* The fixed parts of the HTML preview, which the build takes from the files beside this one. */
#pragma once

extern const char gk_html_style[], gk_html_body[], gk_html_script[];
