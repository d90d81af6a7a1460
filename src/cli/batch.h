/* What the commands that load configs share: the build, the atlases chosen, and their messages. */
#pragma once

#include "cli/cli.h"
#include "tools/report.h"

#define CLI_ONLY_FLAG                                                                              \
    {                                                                                              \
        "only", 0, "GLOB", "Use only atlases whose names match GLOB; may be repeated", true        \
    }

/* The flags of both `build` and `check`. */
#define CLI_BAKE_FLAGS                                                                             \
    {"output", 'o', "DIR", "Use the folder DIR instead of output.dir", false},                     \
        {"jobs", 'j', "N", "Use N threads (default: one for each core)", false}, CLI_ONLY_FLAG,    \
        {"quiet", 'q', NULL, "Print only warnings and errors", false},                             \
        {"strict", 0, NULL, "Treat warnings as errors", false},                                    \
        {"repack", 0, NULL, "Ignore the places that packing.stable would keep", false},            \
        {"report", 0, "FILE", "Write a JSON report, even if the command fails", false},            \
        {"depfile", 0, "FILE", "List the input files as a rule for Make or Ninja", false},         \
        {"diagnostics", 0, "STYLE", "Message style: text (default) or github for GitHub Actions",  \
         false},                                                                                   \
        {"font", 0, "FILE", "Without a config: the font file", false},                             \
        {"size", 0, "N", "Without a config: the font size in pixels", false},                      \
        {"chars", 0, "SPEC", "Without a config: the characters; may be repeated", true},           \
    {                                                                                              \
        "name", 0, "NAME", "Without a config: the atlas name (default: the font's file name)",     \
            false                                                                                  \
    }

typedef struct cli_batch {
    cli_call *call;
    gk_build *build;
    GK_ARRAY(size_t) atlases; /* those that --only chose, as indices into the build */
    gk_run_log log;           /* kept only for --report */
    bool is_quiet, annotates;
    bool has_loaded;
    GK_ARRAY(uint64_t) printed; /* a hash of each diagnostic, since atlases share their faults */
    bool is_misused;            /* a flag is wrong, which no change to a file can fix */
    cli_progress progress;
} cli_batch;

/* ---- batch.c ---- */

/* Makes a build by the call's flags and loads its configs. Close the batch on failure too; it must
 * not move while it is open. */
gk_status cli_batch_open(cli_batch *batch, cli_call *call);
void cli_batch_close(cli_batch *batch);

/* ---- run.c ---- */

typedef gk_status cli_finish_fn(gk_build *build, gk_atlas *atlas);

/* Opens the batch, bakes each atlas, finishes it, and prints a line on it; then writes the report
 * and the depfile. One atlas's failure does not stop the others. Close the batch afterwards. */
gk_status cli_batch_run(cli_batch *batch, cli_call *call, cli_finish_fn *finish);

/* ---- watch.c ---- */

/* Builds, and again whenever an input changes. Returns only for bad usage, or with no memory. */
gk_status cli_watch(cli_call *call);
