/* The progress bar, and Ctrl-C. */
#ifndef PERFTD_CLI_PROGRESS_H
#define PERFTD_CLI_PROGRESS_H

#include <perft/count.h>

typedef struct {
    pf_watch watch; /* pass this to the work; it cancels on SIGINT, SIGTERM or SIGHUP */
    const char *label;
    double started, drawn;
    pf_progress first; /* what was already done when this run began */
    bool on_terminal, reported;
} ProgressBar;

/* Between these two, a signal cancels the work instead of ending the program; a second one ends it. */
void progress_begin(ProgressBar *bar, const char *label);
void progress_end(ProgressBar *bar);

#endif
