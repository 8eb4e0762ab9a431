#include "support/program.h"

#include <unistd.h>

SANDBOXED_SUITE(usage);

static void expect_refusal(Outcome outcome, const char *message) {
    expect_exit(outcome, 2);
    expect_contains(outcome.err, message);
    cr_assert_str_empty(outcome.out);
}

Test(usage, mistyped_words_get_a_suggestion) {
    expect_refusal(PERFTD("cuont"), "did you mean 'count'?");
    expect_refusal(PERFTD("count", "startpos", "1", "--devide"), "did you mean --divide?");
    expect_refusal(PERFTD("count", "startpos", "1", "--div"), "did you mean --divide?");
}

Test(usage, bad_arguments_name_the_cause) {
    expect_refusal(PERFTD("count", "startpos"), "usage: perftd count POSITION DEPTH");
    expect_refusal(PERFTD("count", "startpos", "-1"), "cannot be negative");
    expect_refusal(PERFTD("count", "startpos", "129"), "from 0 to 128");
    expect_refusal(PERFTD("count", "startpos", "1", "--threads", "0"),
                   "--threads takes a whole number from 1");
    expect_refusal(PERFTD("count", "startpos", "1", "--hash"), "--hash needs a value");
    expect_refusal(PERFTD("count", "8/8/8/8/8/8/8/K1k5", "w", "-", "-", "1"), "put the FEN in quotes");
}

Test(usage, options_may_stand_anywhere) {
    const Outcome outcome = PERFTD("count", "--json", "startpos", "--hash=0", "2");
    expect_exit(outcome, 0);
    cr_assert_str_eq(string_at(outcome.json, "nodes"), "400");
}

Test(usage, every_command_takes_the_store_and_the_socket) {
    const Outcome outcome = PERFTD("show", "startpos", "--db", "unused.db", "--socket", "unused.sock");
    expect_exit(outcome, 0);
    cr_assert_neq(access("unused.db", F_OK), 0);
}

Test(usage, an_error_under_json_is_one_object) {
    const Outcome outcome = PERFTD("count", "nowhere", "1", "--json");
    expect_exit(outcome, 2);
    expect_contains(string_at(outcome.json, "error"), "not a position");
}
