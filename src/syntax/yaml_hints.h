/* Advice for the mistakes that people make in YAML. */
#pragma once

/* A clause to follow libyaml's `problem`, or "". The problem is at `at`, inside a construct that
 * begins at `from`; both point into `text`. */
const char *gk_yaml_hint(const char *problem, const char *text, const char *from, const char *at,
                         const char *end);
