/* The versions of the libraries that this folder uses. */
#include "syntax/versions.h"

#include <expat.h>
#include <string.h>
#include <yaml.h>

void gk_syntax_versions(gk_library_version versions[2])
{
    const char *expat = XML_ExpatVersion();
    versions[0] = gk_library("libyaml", yaml_get_version_string());
    versions[1] = gk_library("expat", expat + strcspn(expat, "0123456789"));
}
