#include "timing/spot_check.h"

#include "base/array.h"
#include "base/clock.h"
#include "suite/shipped.h"

enum { WORKLOAD_DEPTH = 2, MOST_NODES = 30000 };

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
    /* An engine need not be right in a position that no game reaches. */
    if (pf_position_unreachable(&entry->position))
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
    static const struct {
        const char *name;
        size_t positions;
    } suites[] = {{"edge-cases", SIZE_MAX}, {"published", SIZE_MAX}, {"random-play", 200}};
    SpotCheck check = {.stopwatch = stopwatch, .deadline = clock_seconds() + seconds};
    bool right = true;
    for (size_t i = 0; right && i < WORKLOAD_POSITIONS; i++) {
        const Question question = workload_question(i, WORKLOAD_DEPTH);
        right = ask(&check, &question);
    }
    for (size_t i = 0; right && i < LENGTH(suites); i++) {
        check.left_in_suite = suites[i].positions;
        right = shipped_each(suites[i].name, check_entry, &check, stopwatch->failure);
    }
    *checked += check.checked;
    return right;
}
