/* From a wrong count to the broken rule. */
#ifndef PERFTD_CHECK_DIFF_H
#define PERFTD_CHECK_DIFF_H

#include "check/finding.h"

typedef struct {
    Findings findings; /* none if the engine is right; else one */
    Case asked;
    pf_nodes expected; /* at the full depth; 0 if a fault showed before that was counted */
    size_t questions;
    double seconds;
} Diff;

/* Compares `engine` with `core`, which is our own. Shrinking stops after about `shrink_seconds`.
 * A question that the engine cannot be asked (Chess960) is CAUSE_UNAVAILABLE.
 * Call findings_free(&out->findings) whether or not this succeeds. */
bool diff_engine(Diff *out, Subject *engine, Subject *core, const Question *question, double shrink_seconds,
                 const pf_watch *watch, Failure *failure);

/* What suits a person who is waiting for one answer. */
#define DIFF_SHRINK_SECONDS 20.0

#endif
