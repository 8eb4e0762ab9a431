/* Summing the replies to quiet moves without playing them. See docs/how-it-counts.md. */
#ifndef PERFT_SLICED_TWO_PLY_H
#define PERFT_SLICED_TWO_PLY_H

#include "kernels/sliced/alarms.h"
#include "kernels/sliced/costs.h"
#include "kernels/sliced/moves.h"

typedef struct {
    Slices passed;
    Cost costs[64];
    Alarms alarms[64];
    Bits quiet[MAX_STEPS];
    struct {
        const Cost *from, *to;
    } ends[MAX_STEPS];
    size_t quiet_count;
    Bits terms[MAX_STEPS];
} TwoPly;

INLINE void survey(TwoPly *work, const StepList *list) {
    pf_bitboard destinations[PF_NO_PIECE] = {0}, wanted = 0, victims = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        const unsigned to = step.to ^ 56U;
        if (step.kind != STEP_PLAIN)
            continue;
        destinations[step.piece] |= bit(to);
        wanted |= bit(step.from ^ 56U) | bit(to);
        victims |= (pf_bitboard)any(list->lanes[i] & ours(&work->passed.squares[to])) << to;
    }
    find_costs(work->costs, &work->passed, wanted, victims);
    find_alarms(work->alarms, &work->passed, destinations);
}

/* Moves the quiet lanes of each step out of the list. */
STAGE void sift_steps(TwoPly *restrict work, StepList *restrict list) {
    size_t loud_count = 0, quiet_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        Bits loud = list->lanes[i];
        if (step.kind == STEP_PLAIN) {
            const unsigned from = step.from ^ 56U, to = step.to ^ 56U;
            Bits alarm =
                work->alarms[from].leaving | work->alarms[to].entering | work->alarms[to].arrival[step.piece];
            /* The two costs are not independent if the move runs along a path of the replier's, or takes a
             * pawn whose own moves its origin affects. Turning the board exchanges the diagonals. */
            if (step.line < LINE_KINDS) {
                alarm |= work->costs[from].on_path[step.line < LINE_RISING ? step.line : step.line ^ 1U];
                if (from - to - 7 <= 2)
                    alarm |= work->costs[to].victim_pawn;
            }
            const Bits quiet = loud & ~alarm;
            loud &= alarm;
            work->quiet[quiet_count] = quiet;
            work->ends[quiet_count].from = &work->costs[from];
            work->ends[quiet_count].to = &work->costs[to];
            quiet_count += any(quiet);
        }
        list->lanes[loud_count] = loud;
        list->steps[loud_count] = step;
        loud_count += any(loud);
    }
    list->count = loud_count;
    work->quiet_count = quiet_count;
}

enum { COST_COMPLEMENT = (1 << COST_DIGITS) - 1 };

/* The sum over quiet moves of cost[from] + (COST_COMPLEMENT - cost[to]). */
STAGE void sum_costs(Number *restrict out, TwoPly *restrict work) {
    size_t count = work->quiet_count;
    for (; count % 4; count++) {
        work->quiet[count] = NONE;
        work->ends[count].from = work->ends[count].to = work->costs;
    }
    for (int digit = 0; digit < DIGITS; digit++)
        out->digits[digit] = NONE;
    for (int digit = 0; digit < COST_DIGITS; digit++) {
        Bits low[3] = {out->digits[digit], out->digits[digit + 1], out->digits[digit + 2]};
        for (size_t first = 0; first < count; first += 4) {
            Bits terms[8];
            UNROLLED
            for (size_t i = 0; i < 4; i++) {
                terms[2 * i] = work->quiet[first + i] & work->ends[first + i].from->digits[digit];
                terms[2 * i + 1] = work->quiet[first + i] & ~work->ends[first + i].to->digits[digit];
            }
            work->terms[first / 4] = add_terms(low, terms, 8);
        }
        UNROLLED
        for (int i = 0; i < 3; i++)
            out->digits[digit + i] = low[i];
        add_list(out, digit + 3, DIGITS, work->terms, count / 4);
    }
}

/* Sets each position's count to the replies to its quiet moves, and leaves the other moves in the list. */
INLINE void sum_quiet_replies(uint64_t *counts, TwoPly *work, const Slices *slices, StepList *list) {
    Number number;
    Integers replies_to_pass, cost_sums, quiet_moves;
    turn_slices(&work->passed, slices);
    find_threats(&work->passed);
    count_steps(&number, &work->passed, work->terms);
    read_number(&replies_to_pass, &number);

    survey(work, list);
    sift_steps(work, list);
    sum_costs(&number, work);
    read_number(&cost_sums, &number);
    number = (Number){0};
    add_list(&number, 0, MOVE_DIGITS, work->quiet, work->quiet_count);
    read_number(&quiet_moves, &number);

    for (unsigned row = 0; row < DIGITS; row++)
        for (unsigned column = 0; column < LANES / DIGITS; column++) {
            const unsigned quiet = integer_at(&quiet_moves, row, column);
            /* A move changes the replies by at most 46, so the sum of the changes fits in 16 signed bits. */
            const int change = (int16_t)(integer_at(&cost_sums, row, column) - COST_COMPLEMENT * quiet);
            counts[board_in_lane(DIGITS * column + row)] =
                quiet * integer_at(&replies_to_pass, row, column) + (unsigned)change;
        }
}

#endif
