#include "cli/progress.h"

#include "base/system/system.h"
#include "base/text.h"

#include <math.h>

enum { BAR_WIDTH = 24 };

Progress progress_make(void) {
    return (Progress){
        .prefix = "", .on_terminal = system_is_terminal(stderr), .shown_at = system_seconds()};
}

void progress_clear(Progress *progress) {
    if (progress->line_open) {
        fputs("\r\033[K", stderr);
        progress->line_open = false;
    }
}

static bool is_due(const Progress *progress) {
    return system_seconds() - progress->shown_at >= (progress->on_terminal ? 0.1 : 5);
}

static void end_line(Progress *progress, bool keep) {
    progress->line_open = progress->on_terminal && !keep;
    fputs(progress->line_open ? "" : "\n", stderr);
    progress->shown_at = system_seconds();
}

void progress_notify(void *context, flurry_notice kind, const char *text) {
    Progress *progress = context;
    if (kind == FLURRY_NOTICE_WARNING) {
        progress_clear(progress);
        fprintf(stderr, "%swarning: %s\n", progress->prefix, text);
    } else if (is_due(progress)) {
        progress_clear(progress);
        fprintf(stderr, "%s%s ...", progress->prefix, text);
        end_line(progress, false);
    }
}

void progress_show(Progress *progress, double share, const flurry_sim_info *info) {
    if (progress->started_at == 0) {
        progress->started_at = system_seconds();
        progress->start_share = share;
    }
    const bool done = share >= 1;
    if (!done && !is_due(progress)) {
        return;
    }
    progress_clear(progress);
    fprintf(stderr, "%s[", progress->prefix);
    for (int place = 0; place < BAR_WIDTH; place++) {
        fputc(place + 1 <= share * BAR_WIDTH ? '#' : '-', stderr);
    }
    fprintf(stderr, "] %3.0f %%  %s of %s", floor(100 * share),
            label_seconds(info->storm_seconds).text, info->has_snow ? "storm" : "wind");
    if (!done && share > progress->start_share) {
        const double elapsed = system_seconds() - progress->started_at;
        const double left = elapsed * (1 - share) / (share - progress->start_share);
        fprintf(stderr, ", %s left", label_seconds(ceil(left)).text);
    }
    end_line(progress, done);
}
