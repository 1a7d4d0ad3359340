/* A folder that Flurry writes into, and that may hold the user's files too. It changes and removes
 * only files that it wrote and that are still as it wrote them, and never one of the scene's
 * inputs. Names count from the folder, as in "probes/mast.csv". */
#ifndef RESULTS_FOLDER_OUTPUT_FOLDER_H
#define RESULTS_FOLDER_OUTPUT_FOLDER_H

#include "results/folder/manifest.h"
#include "results/folder/output_names.h"
#include "scene/scene.h"

/* One lies beside each file that is being written, as a subfolder may be on another disk. */
#define DRAFTS_FOLDER ".flurry-drafts"

/* Start from {0}, and close it whatever happens. */
typedef struct OutputFolder {
    char *path;
    const Scene *scene; /* or NULL */
    Manifest manifest;
    json_t *drafts;  /* by name, the path of each file that waits to be committed */
    json_t *current; /* as keys, the names that have been committed or kept */
} OutputFolder;

/* Neither makes nor changes anything. `scene` may be NULL, and must outlive the folder. */
flurry_status output_folder_open(OutputFolder *folder, const char *path, const Scene *scene,
                                 flurry_error *error);

/* Removes the drafts that have not been committed. */
void output_folder_close(OutputFolder *folder);

/* Whether a file is there, and is as Flurry wrote it. */
bool output_folder_owns(OutputFolder *folder, const char *name);

/* Refuses a name that Flurry may not write to, and says why. */
flurry_status output_folder_check(OutputFolder *folder, const char *name, flurry_error *error);

/* The same for each file that matches a pattern, which may have wildcards after its last slash. */
flurry_status output_folder_check_all(OutputFolder *folder, const char *pattern,
                                      flurry_error *error);

/* The same for every name of a kind. */
flurry_status output_folder_check_kind(OutputFolder *folder, OutputKind kind, flurry_error *error);

/* Gives a path, with the same ending, at which the caller is to write that file. It is valid until
 * the next commit. */
flurry_status output_folder_draft(OutputFolder *folder, const char *name, const char **path,
                                  flurry_error *error);

/* The same, and writes it. */
flurry_status output_folder_draft_text(OutputFolder *folder, const char *name, const Text *contents,
                                       flurry_error *error);

/* Gives the drafts their names, in the order in which they were begun. Until the disk has taken all
 * of them, the files that they replace stay. */
flurry_status output_folder_commit(OutputFolder *folder, flurry_error *error);

/* Removes them instead. */
void output_folder_discard(OutputFolder *folder);

/* Commits one file that lies at `draft`, and is on the disk. */
flurry_status output_folder_commit_file(OutputFolder *folder, const char *name, const char *draft,
                                        flurry_error *error);

/* Counts a file that an earlier process wrote as one of those committed. */
void output_folder_keep(OutputFolder *folder, const char *name);

/* These leave alone what Flurry may not remove. The second removes all of a kind that have been
 * neither committed nor kept. */
void output_folder_remove(OutputFolder *folder, const char *name);
void output_folder_prune(OutputFolder *folder, OutputKind kind);

/* Removes the drafts of processes that were killed. No other may be writing there. */
void output_folder_clear_drafts(OutputFolder *folder);

#endif
