/* Built into the tests under sanitizers. Criterion's runner at times leaks a little memory of its own.
 * Each test has a process of its own, in which this hook never runs, so its leaks are still found. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>

static int is_runner;

ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    (void)stats;
    is_runner = 1;
}

int __lsan_is_turned_off(void) {
    return is_runner;
}
