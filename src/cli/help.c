#include "cli/help.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

static const char about_scenes[] =
    "A SCENE is a JSON file, or the name of one that comes with Flurry, such as cabin,\n"
    "or the folder of a run: view shows that as it ended, and run --resume goes on with it.";

static const char *const statuses[] = {[FLURRY_OK] = "done",
                                       [FLURRY_WRITE_FAILED] = "a file could not be written",
                                       [FLURRY_BAD_INPUT] = "bad input",
                                       [FLURRY_NO_RESOURCES] =
                                           "no usable device or too little memory",
                                       [FLURRY_DIVERGED] = "the simulation diverged"};

void help_print(const Subcommand *commands, size_t count) {
    printf("Flurry simulates wind and snow.\n\nCommands:\n");
    for (const Subcommand *command = commands; command < commands + count; command++) {
        printf("  flurry %s %-*s %s\n", command->name, 34 - (int)strlen(command->name),
               command->usage, command->help);
    }
    printf("  flurry --help | --manual | --version\n\n%s\n\nOptions:\n", about_scenes);
    const Flag *flag;
    for (size_t index = 0; (flag = arguments_flag(index)); index++) {
        printf("  %s %-*s %s\n", flag->name, 21 - (int)strlen(flag->name),
               flag->value ? flag->value : "", flag->help);
    }
    printf("\nExit status:\n");
    for (size_t status = 0; status < COUNT_OF(statuses); status++) {
        printf("  %zu  %s\n", status, statuses[status]);
    }
}

/* `markup` goes before it as it is. To troff, a bare - is a hyphen, which a shell does not take. */
static void print_escaped(const char *markup, const char *text) {
    fputs(markup, stdout);
    for (; *text; text++) {
        printf(*text == '-' ? "\\%c" : "%c", *text);
    }
}

static void print_flag(const Flag *flag, const Subcommand *commands, size_t count) {
    print_escaped("\n.TP\n\\fB", flag->name);
    print_escaped("\\fR ", flag->value ? flag->value : "");
    const char *joint = "\nFor ";
    for (const Subcommand *command = commands; command < commands + count; command++) {
        if (command->options & flag->option) {
            print_escaped(joint, command->name);
            joint = ", ";
        }
    }
    print_escaped(": ", flag->help);
}

void help_print_manual(const Subcommand *commands, size_t count) {
    printf(".TH FLURRY 1 \"\" \"Flurry %s\" \"User Commands\"\n.nh\n.ad l\n"
           ".SH NAME\nflurry \\- simulate wind and drifting snow\n"
           ".SH SYNOPSIS\n\\fBflurry\\fR COMMAND [SCENE] [OPTION...]\n"
           ".SH DESCRIPTION\nFlurry simulates wind and snow on any OpenCL device. It takes a "
           "building, a terrain and a storm, and says where the snow ends up, how deep and how "
           "heavy.\n.PP\n%s\nResults go to standard output; progress, warnings and errors to "
           "standard error.\n.SH COMMANDS",
           flurry_version(), about_scenes);
    for (const Subcommand *command = commands; command < commands + count; command++) {
        print_escaped("\n.TP\n\\fBflurry ", command->name);
        print_escaped("\\fR ", command->usage);
        print_escaped("\n", command->help);
    }
    printf("\n.SH OPTIONS");
    const Flag *flag;
    for (size_t index = 0; (flag = arguments_flag(index)); index++) {
        print_flag(flag, commands, count);
    }
    printf("\n.SH EXIT STATUS\n");
    for (size_t status = 0; status < COUNT_OF(statuses); status++) {
        printf(".TP\n%zu\n%s\n", status, statuses[status]);
    }
    printf(".SH SIGNALS\nOn SIGINT, SIGTERM or SIGHUP a run writes a checkpoint, and then ends by "
           "that signal. A second one ends it at once.\n");
    printf(".SH EXAMPLES\n.nf\nflurry view cabin\n"
           "flurry run cabin \\-\\-out calm \\-\\-set wind.speed=2\n"
           "flurry run cabin \\-\\-out windy\nflurry compare calm windy\n"
           "flurry run windy \\-\\-resume \\-\\-set time.duration=2d\nflurry view windy\n"
           "flurry sweep cabin \\-\\-vary wind.from=0,90,180,270\nflurry verify windy\n.fi\n"
           ".SH FILES\nUnder the prefix of the installation, such as /usr:\n"
           ".TP\nshare/flurry/scenes\nthe scenes that come with Flurry\n"
           ".TP\nshare/doc/flurry\nthe whole manual, from README.md on\n");
}
