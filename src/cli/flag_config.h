/* The config that --font, --size, --chars and --name stand for. */
#pragma once

#include "cli/cli.h"

gk_status cli_load_flags_as_config(cli_call *call, gk_build *build);
