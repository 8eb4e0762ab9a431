/* Summing the replies to quiet moves without playing them. See docs/how-it-counts.md. */
#ifndef PERFT_SLICED_TWO_PLY_H
#define PERFT_SLICED_TWO_PLY_H

#include "kernels/sliced/alarms.h"
#include "kernels/sliced/costs.h"
#include "kernels/sliced/layers.h"

/* A step needs at most eleven; once there is no room, steps are played instead. */
enum { MAX_CORRECTIONS = 1024, CORRECTIONS_MARGIN = 24 };

typedef struct {
    Slices passed;
    Cost costs[64];
    Alarms alarms[64];
    Bits quiet[MAX_STEPS];
    struct {
        const Cost *from, *to;
    } ends[MAX_STEPS];
    size_t quiet_count;
    /* Each adds one. Subtracting is adding the complement, which adds one too many to every lane. */
    Bits corrections[MAX_CORRECTIONS];
    size_t correction_count;
    unsigned surplus;
    StepList spare;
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

INLINE void add_correction(TwoPly *work, Bits lanes) {
    work->corrections[work->correction_count++] = lanes;
}

/* Takes off the moves that a ray of the replier's has beyond a square. */
INLINE void subtract_reach(TwoPly *work, Bits ray, unsigned square, int by) {
    for (pf_bitboard next = step(bit(square), by); next && any(ray); next = step(next, by)) {
        const Square *beyond = &work->passed.squares[first_square(next)];
        add_correction(work, ~ray | ours(beyond));
        work->surplus++;
        ray &= beyond->empty;
    }
}

/* The two costs assume that leaving one square and entering the other are independent. Along a ray they are
 * not: the man still blocks it. Nor are they when it takes a pawn that attacked it. */
INLINE void correct_for_line(TwoPly *work, Bits quiet, unsigned from, unsigned to, int line) {
    const int ray = 2 * line + (to < from);
    const Bits pursued = quiet & work->costs[from].arrivals[line][to < from],
               faced = quiet & work->costs[from].arrivals[line][to > from];
    if (any(pursued | faced)) {
        const Square *target = &work->passed.squares[to];
        add_correction(work, pursued & ours(target));
        subtract_reach(work, pursued & target->empty, to, ray_step(ray));
        subtract_reach(work, faced, from, -ray_step(ray));
    }
    if (line >= LINE_RISING && bit(from) & beside((bit(to) & work->passed.where.men[US][PF_PAWN]) << 8))
        for (int i = 0; i < (from < 56 ? 1 : 4); i++)
            add_correction(work, quiet & unpinned(&work->passed, to, PF_PAWN));
}

/* Where a move along a file starts and ends on one pawn or the squares that it pushes to. */
INLINE Bits within_pawn_push(const Slices *passed, unsigned from, unsigned to) {
    Bits lanes = NONE;
    if (from == to + 8)
        lanes = man_of(&passed->squares[to], US, PF_PAWN);
    if (from / 8 - 2 < 2 && to / 8 - 1 < 3)
        lanes |= man_of(&passed->squares[8 + to % 8], US, PF_PAWN);
    return lanes;
}

/* Moves the quiet lanes of each step out of the list. */
STAGE void sift_steps(TwoPly *restrict work, StepList *restrict list) {
    size_t loud_count = 0, quiet_count = 0;
    work->correction_count = work->surplus = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        Bits loud = list->lanes[i];
        if (step.kind == STEP_PLAIN && work->correction_count < MAX_CORRECTIONS - CORRECTIONS_MARGIN) {
            const unsigned from = step.from ^ 56U, to = step.to ^ 56U;
            Bits alarm =
                work->alarms[from].leaving | work->alarms[to].entering | work->alarms[to].arrival[step.piece];
            if (step.line == LINE_FILE)
                alarm |= within_pawn_push(&work->passed, from, to);
            const Bits quiet = loud & ~alarm;
            loud &= alarm;
            /* Turning the board exchanges the two kinds of diagonal. */
            if (step.line < LINE_KINDS)
                correct_for_line(work, quiet, from, to, step.line < LINE_RISING ? step.line : step.line ^ 1);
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
STAGE void sum_costs(Number *restrict out, TwoPly *restrict work, Bits *restrict eights) {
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
            eights[first / 4] = add_terms(low, terms, 8);
        }
        UNROLLED
        for (int i = 0; i < 3; i++)
            out->digits[digit + i] = low[i];
        add_list(out, digit + 3, DIGITS, eights, count / 4);
    }
}

/* Sets each position's count to the replies to most of its moves, and leaves the others in the list. */
INLINE void sum_replies(uint64_t *counts, TwoPly *work, const Slices *slices, StepList *list) {
    Number number;
    Integers replies_to_pass, changes, quiet_moves, layered;
    turn_slices(&work->passed, slices, ~UINT64_C(0));
    find_threats(&work->passed);
    count_steps(&number, &work->passed, work->spare.lanes);
    read_number(&replies_to_pass, &number);

    survey(work, list);
    sift_steps(work, list);
    sum_costs(&number, work, work->spare.lanes);
    add_list(&number, 0, DIGITS, work->corrections, work->correction_count);
    read_number(&changes, &number);
    number = (Number){0};
    add_list(&number, 0, MOVE_DIGITS, work->quiet, work->quiet_count);
    read_number(&quiet_moves, &number);
    count_in_layers(&number, &work->passed, slices, list, &work->spare);
    read_number(&layered, &number);

    uint32_t sums[DIGITS][LANES / DIGITS];
    for (unsigned row = 0; row < DIGITS; row++)
        for (unsigned column = 0; column < LANES / DIGITS; column++) {
            const unsigned quiet = integer_at(&quiet_moves, row, column);
            /* A move changes the replies by at most 46, so the sum of the changes fits in 16 signed bits. */
            const int change =
                (int16_t)(integer_at(&changes, row, column) - COST_COMPLEMENT * quiet - work->surplus);
            sums[row][column] = quiet * integer_at(&replies_to_pass, row, column) + (unsigned)change +
                                integer_at(&layered, row, column);
        }
    for (unsigned column = 0; column < LANES / DIGITS; column++) {
        uint64_t *first = &counts[board_in_lane(DIGITS * column)];
        UNROLLED
        for (unsigned row = 0; row < DIGITS; row++)
            first[board_in_lane(row)] = sums[row][column];
    }
}

#endif
