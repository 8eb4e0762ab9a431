#include "timing/spot_check.h"

#include "base/array.h"
#include "base/clock.h"
#include "suite/shipped.h"

enum { WORKLOAD_DEPTH = 2, MOST_NODES = 30000, MOST_FROM_A_SUITE = 300 };

typedef struct {
    Stopwatch *stopwatch;
    double deadline;
    size_t checked, left_in_suite;
} SpotCheck;

static bool ask(SpotCheck *check, const Question *question) {
    double seconds;
    const bool right = stopwatch_ask(&seconds, check->stopwatch, question);
    check->checked += right && seconds > 0;
    return right;
}

static bool check_entry(void *context, const SuiteEntry *entry, Failure *failure) {
    (void)failure; /* it is the stopwatch's */
    SpotCheck *check = context;
    /* An engine that plays standard chess well may be wrong in these, and is not to be failed for it. */
    if (pf_position_needs_chess960(&entry->position) || pf_position_unreachable(&entry->position))
        return true;
    Question question = {.position = entry->position};
    for (size_t i = 0; i < entry->count && entry->counts[i].nodes <= MOST_NODES; i++) {
        question.depth = entry->counts[i].depth;
        question.expected = entry->counts[i].nodes;
    }
    if (!question.depth || !check->left_in_suite || clock_seconds() > check->deadline)
        return true;
    check->left_in_suite--;
    return ask(check, &question);
}

bool spot_check(size_t *checked, Stopwatch *stopwatch, double seconds) {
    static const char *const suites[] = {"edge-cases", "published", "random-play"};
    SpotCheck check = {.stopwatch = stopwatch, .deadline = clock_seconds() + seconds};
    bool right = true;
    for (size_t i = 0; right && i < WORKLOAD_POSITIONS; i++) {
        const Question question = workload_question(i, WORKLOAD_DEPTH);
        right = ask(&check, &question);
    }
    for (size_t i = 0; right && i < LENGTH(suites); i++) {
        check.left_in_suite = MOST_FROM_A_SUITE;
        right = shipped_each(suites[i], check_entry, &check, stopwatch->failure);
    }
    *checked += check.checked;
    return right;
}
