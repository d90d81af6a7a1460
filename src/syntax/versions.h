/* The versions of the libraries that this folder uses. */
#pragma once

#include "base/library.h"

void gk_syntax_versions(gk_library_version versions[2]);
