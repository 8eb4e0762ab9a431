/* Counting the replies to most moves without making their positions. See docs/how-it-counts.md. */
#ifndef PERFT_SLICED_TWO_PLY_H
#define PERFT_SLICED_TWO_PLY_H

#include "kernels/sliced/layers.h"
#include "kernels/sliced/sift.h"

typedef struct {
    Sieve sieve;
    StepList near, spare;
} TwoPly;

typedef struct {
    Integers replies_to_pass, summed_moves, changes, replies_in_layers;
} Subtotals;

/* The costs change the replies to a move by at most 46, and a near move changes the king's by at most 10. */
_Static_assert(46 * PF_MAX_MOVES + 10 * MAX_NEAR_LAYERS <= INT16_MAX, "the sum of the changes fits");

STAGE void add_subtotals(uint64_t *restrict counts, const Subtotals *restrict parts, unsigned surplus) {
    uint32_t sums[DIGITS][LANES / DIGITS];
    for (unsigned row = 0; row < DIGITS; row++)
        for (unsigned column = 0; column < LANES / DIGITS; column++) {
            const unsigned moves = integer_at(&parts->summed_moves, row, column);
            const int change =
                (int16_t)(integer_at(&parts->changes, row, column) - COST_COMPLEMENT * moves - surplus);
            sums[row][column] = moves * integer_at(&parts->replies_to_pass, row, column) + (unsigned)change +
                                integer_at(&parts->replies_in_layers, row, column);
        }
    for (unsigned column = 0; column < LANES / DIGITS; column++) {
        uint64_t *first = &counts[board_in_lane(DIGITS * column)];
        UNROLLED
        for (unsigned row = 0; row < DIGITS; row++)
            first[board_in_lane(row)] = sums[row][column];
    }
}

/* Sets each position's count to the replies to most of its moves, and leaves the others in the list. */
INLINE void sum_replies(uint64_t *counts, TwoPly *work, const Slices *slices, StepList *list) {
    Sieve *sieve = &work->sieve;
    Slices *passed = &sieve->passed;
    Subtotals parts;
    Number number;
    turn_slices(passed, slices, ~UINT64_C(0));
    find_threats(passed);
    count_steps(&number, passed, work->spare.lanes);
    read_number(&parts.replies_to_pass, &number);

    survey(sieve, list);
    sift_steps(sieve, list, &work->near);
    count_king_in_layers(&number, passed, slices, &work->near, &work->spare);
    settle_steps(&number, sieve, list, &work->near);
    sum_costs(&number, sieve, work->spare.lanes);
    read_number(&parts.changes, &number);
    number = (Number){0};
    add_list(&number, 0, MOVE_DIGITS, sieve->summed, sieve->summed_count);
    read_number(&parts.summed_moves, &number);

    count_in_layers(&number, passed, slices, list, &work->spare);
    read_number(&parts.replies_in_layers, &number);
    add_subtotals(counts, &parts, sieve->surplus);
}

#endif
