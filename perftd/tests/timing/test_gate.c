/* The planted differences are far larger than any load could make. bench/timing measures small ones. */
#include "fixtures.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

SANDBOXED_SUITE(gate);

static const char slow_engine[] = TIMED_ENGINE " --extra 500";

static const json_t *expect_verdict(Outcome outcome, const char *verdict, int code) {
    expect_exit(outcome, code);
    cr_assert_str_eq(string_at(outcome.json, "verdict"), verdict);
    return outcome.json;
}

#define GATE(base, head, ...) PERFTD("gate", "--base", base, "--head", head, "--json", __VA_ARGS__)

Test(gate, a_slower_head_fails_and_is_recorded) {
    const json_t *result = expect_verdict(
        GATE(right_engine, slow_engine, "--build", "pr-1", "--samples-file", "turns.csv"), "regression", 1);
    cr_assert(1 < number_of(result, "low") && number_of(result, "low") <= number_of(result, "ratio") &&
              number_of(result, "ratio") <= number_of(result, "high"));
    cr_assert_eq(length_of(result, "positions"), 8);
    cr_assert_eq(number_of(result, "pairs"), 8 * number_of(result, "blocks"));
    cr_assert_gt(number_of(result, "checked"), 8);
    expect_contains(read_file("turns.csv"), "\n12,castling,");
    expect_contains(PERFTD("report", "--markdown", "-").out, "### Gate: regression\n\nBuild pr-1: time **+");
}

Test(gate, a_faster_head_passes) {
    const Outcome outcome = PERFTD("gate", "--base", slow_engine, "--head", right_engine);
    expect_exit(outcome, 0);
    expect_contains(outcome.out, "\npass: head's time is -");
}

Test(gate, neither_a_table_nor_start_up_moves_the_verdict) {
    static const char remembering[] = TIMED_ENGINE " --extra 500 --remember";
    static const char sleepy[] = TIMED_ENGINE " --start-ms 40";
    expect_verdict(GATE(sleepy, remembering, "--seconds", "60"), "regression", 1);
}

Test(gate, scripts_that_start_for_each_count_are_compared_too) {
    expect_verdict(GATE(right_engine, slow_engine, "--dialect", "perftree"), "regression", 1);
}

Test(gate, a_wrong_head_is_never_called_fast) {
    static const char wrong_when_deep[] = TIMED_ENGINE " --wrong-from 40000";
    static const char crashing[] = TIMED_ENGINE " --crash-from 40000";
    for (const char *const *head = WORDS(wrong_engine, wrong_when_deep, crashing); *head; head++) {
        const json_t *result = expect_verdict(GATE(slow_engine, *head, "--seconds", "60"), "wrong", 1);
        cr_assert(json_is_null(json_object_get(result, "ratio")));
        cr_assert_eq(length_of(result, "failures"), 1);
    }
}

Test(gate, what_cannot_be_compared_is_undecided) {
    expect_verdict(GATE(wrong_engine, right_engine, "--seconds", "60"), "inconclusive", 3);
    static const char sleepy[] = TIMED_ENGINE " --start-ms 40";
    expect_verdict(GATE(sleepy, sleepy, "--seconds", "0.1"), "inconclusive", 3);
    const Outcome missing = PERFTD("gate", "--base", right_engine, "--head", "./missing");
    expect_exit(missing, 3);
    expect_contains(missing.err, "head: ");
    expect_exit(PERFTD("gate", "--base", right_engine), 2);
    expect_exit(GATE(right_engine, right_engine, "--threshold", "nan"), 2);
}

Test(gate, calibration_says_what_can_be_detected_and_records_nothing) {
    const Outcome outcome = PERFTD("gate", "--calibrate", "--base", right_engine, "--seconds", "2", "--json");
    const bool enough = number_of(outcome.json, "blocks") >= 9;
    expect_exit(outcome, enough ? 0 : 3);
    cr_assert_eq(json_is_number(json_object_get(outcome.json, "detectable")), enough);
    cr_assert_eq(length_of(PERFTD("report", "--json").json, "gates"), 0);
}

Test(gate, an_interrupt_ends_it) {
    const Child child = START_PERFTD("gate", "--calibrate", "--base", right_engine, "--seconds", "1000");
    usleep(500000);
    kill(child.pid, SIGINT);
    expect_exit(child_wait(child), 130);
}

Test(gate, the_bisect_recipe_finds_the_commit) {
    setenv("BIN", BIN_DIR, 1);
    setenv("RECIPE", SOURCE_DIR "/docs/recipes/bisect.sh", 1);
    const Outcome outcome = SHELL("export PATH=\"$BIN:$PATH\"; git init -q repository; cd repository\n"
                                  "for extra in 0 1 2000 2001; do\n"
                                  "    printf '#!/bin/sh\\nexec timed_engine --extra %s\\n' $extra >source\n"
                                  "    git add source; " GIT_COMMIT "\"extra $extra\"\n"
                                  "done\n"
                                  "git bisect start HEAD HEAD~3\n"
                                  "git bisect run \"$RECIPE\" 'cp source engine; chmod +x engine' "
                                  "timed_engine ./engine --threshold 400\n"
                                  "git log -1 --format='found: %s' refs/bisect/bad");
    expect_contains(outcome.out, "found: extra 2000\n");
}
