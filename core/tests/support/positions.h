/* Positions for tests; each function fails the test on a refusal. */
#ifndef PERFT_TESTS_POSITIONS_H
#define PERFT_TESTS_POSITIONS_H

#include "oracle/oracle.h"

#include <perft/count.h>
#include <perft/fen.h>

#include <criterion/criterion.h>
#include <string.h>

/* One value for every suite: with several, Criterion's runner leaks its timers. */
#define TIMEOUT 280

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

/* cr_assert, which is slow even when it passes, only on failure. */
#define REQUIRE(condition, ...)                                                                              \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            cr_assert_fail(__VA_ARGS__);                                                                     \
    } while (0)

static inline pf_position position_of(const char *fen) {
    pf_position position;
    pf_error error;
    REQUIRE(pf_position_from_fen(&position, fen, &error) == PF_OK, "%s: %s", fen, error.message);
    return position;
}

static inline OraclePosition reference_of(const char *fen) {
    OraclePosition position;
    REQUIRE(oracle_read(&position, fen), "the oracle cannot read %s", fen);
    return position;
}

static inline pf_counter *counter_of(unsigned threads, size_t hash_bytes, const pf_kernel *kernel) {
    pf_counter *counter = NULL;
    pf_error error;
    const pf_settings settings = {.threads = threads, .hash_bytes = hash_bytes, .kernel = kernel};
    REQUIRE(pf_counter_new(&counter, &settings, &error) == PF_OK, "%s", error.message);
    return counter;
}

/* Plays a random legal move; false if there is none. */
static inline bool play_random(pf_position *position, uint64_t *state) {
    pf_move_list legal;
    pf_moves_legal(&legal, position);
    if (legal.count)
        *position = pf_move_play(position, legal.moves[oracle_random_below(state, (int)legal.count)]);
    return legal.count > 0;
}

static inline void expect_part(const char *text, const char *part) {
    cr_expect(text && strstr(text, part), "'%s' lacks '%s'", text ? text : "(null)", part);
}

#endif
