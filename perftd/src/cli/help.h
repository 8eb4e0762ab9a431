#ifndef PERFTD_CLI_HELP_H
#define PERFTD_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void help_overview(FILE *out);
void help_command(FILE *out, const Command *command);

#endif
