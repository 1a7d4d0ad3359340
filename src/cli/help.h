/* --help and the manual page, both from the tables of commands and flags. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

void help_print(const Subcommand *commands, size_t count);

/* In troff, for man. */
void help_print_manual(const Subcommand *commands, size_t count);

#endif
