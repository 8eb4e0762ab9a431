/* Sorting moves into quiet, near and loud ones, and summing the costs of those that are not loud.
 * Squares here are those of the positions after a pass. See docs/how-it-counts.md. */
#ifndef PERFT_SLICED_SIFT_H
#define PERFT_SLICED_SIFT_H

#include "kernels/sliced/alarms.h"
#include "kernels/sliced/costs.h"
#include "kernels/sliced/moves.h"

/* A step needs at most eleven, and add_list writes seven past the end. */
enum { MAX_CORRECTIONS = 256, CORRECTIONS_MARGIN = 24 };

typedef struct {
    Slices passed;
    Cost costs[64];
    Alarms alarms[64];
    Bits summed[MAX_STEPS]; /* for each step, the lanes where the costs give its replies */
    struct {
        const Cost *from, *to;
    } ends[MAX_STEPS];
    size_t summed_count;
    /* Each adds one. Subtracting is adding the complement, which adds one too many to every lane. */
    Bits corrections[MAX_CORRECTIONS];
    size_t correction_count;
    unsigned surplus;
} Sieve;

INLINE bool moves_one_man(Step step) {
    return step.kind == STEP_PLAIN || step.kind == STEP_PROMOTION;
}

STAGE void survey(Sieve *restrict sieve, const StepList *restrict list) {
    pf_bitboard destinations[PF_NO_PIECE] = {0}, wanted = 0, victims = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        const unsigned from = step.from ^ 56U, to = step.to ^ 56U;
        if (!moves_one_man(step))
            continue;
        destinations[step.piece] |= bit(to) | (step.kind == STEP_PROMOTION ? bit(from) : 0);
        wanted |= bit(from) | bit(to);
        victims |= (pf_bitboard)any(list->lanes[i] & ours(&sieve->passed.squares[to])) << to;
    }
    find_costs(sieve->costs, &sieve->passed, wanted, victims);
    find_alarms(sieve->alarms, &sieve->passed, wanted, destinations);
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

INLINE Bits rings(const Alarm *from, const Alarm *to, Step step) {
    Bits lanes = from->leaving | to->entering | to->arrival[step.piece];
    /* A new slider can look back through the square that the pawn has left. */
    if (step.kind == STEP_PROMOTION && step.piece != PF_KNIGHT)
        lanes |= from->arrival[step.piece];
    return lanes;
}

/* Leaves the loud lanes in the list and puts the others in `summed`; the near ones are listed too. */
STAGE void sift_steps(Sieve *restrict sieve, StepList *restrict list, StepList *restrict near) {
    size_t near_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        Step step = list->steps[i];
        sieve->summed[i] = NONE;
        if (!moves_one_man(step))
            continue;
        const Alarms *from = &sieve->alarms[step.from ^ 56U], *to = &sieve->alarms[step.to ^ 56U];
        Bits loud = rings(&from->loud, &to->loud, step);
        if (step.line == LINE_FILE)
            loud |= within_pawn_push(&sieve->passed, step.from ^ 56U, step.to ^ 56U);
        const Bits summed = list->lanes[i] & ~loud, near_lanes = summed & rings(&from->near, &to->near, step);
        sieve->summed[i] = summed;
        list->lanes[i] &= loud;
        step.index = (uint16_t)i;
        near->steps[near_count] = step;
        near->lanes[near_count] = near_lanes;
        near_count += any(near_lanes);
    }
    near->count = near_count;
}

INLINE void add_correction(Sieve *sieve, Bits lanes) {
    sieve->corrections[sieve->correction_count++] = lanes;
}

INLINE void flush_corrections(Number *sum, Sieve *sieve) {
    add_list(sum, 0, DIGITS, sieve->corrections, sieve->correction_count);
    sieve->correction_count = 0;
}

/* Takes off the moves that a ray of the replier's has beyond a square. */
INLINE void subtract_reach(Sieve *sieve, Bits ray, unsigned square, int by) {
    for (pf_bitboard next = step(bit(square), by); next && any(ray); next = step(next, by)) {
        const Square *beyond = &sieve->passed.squares[first_square(next)];
        add_correction(sieve, ~ray | ours(beyond));
        sieve->surplus++;
        ray &= beyond->empty;
    }
}

/* The two costs assume that leaving one square and entering the other are independent. Along a ray they are
 * not: the man still blocks it. Nor are they when it takes a pawn that attacked it. */
INLINE void correct_for_line(Sieve *sieve, Bits lanes, unsigned from, unsigned to, int line) {
    const Bits *arrivals = sieve->costs[from].arrivals[line];
    const Bits pursued = lanes & arrivals[to < from], faced = lanes & arrivals[to > from];
    if (any(pursued | faced)) {
        const Square *target = &sieve->passed.squares[to];
        const int by = ray_step(2 * line + (to < from));
        add_correction(sieve, pursued & ours(target));
        subtract_reach(sieve, pursued & target->empty, to, by);
        subtract_reach(sieve, faced, from, -by);
    }
    if (bit(from) & beside((bit(to) & sieve->passed.where.men[US][PF_PAWN]) << 8))
        for (int i = 0; i < (from < 56 ? 1 : 4); i++)
            add_correction(sieve, lanes & unpinned(&sieve->passed, to, PF_PAWN));
}

/* Makes loud the near moves that are still listed, adds the corrections to `sum`, and drops empty steps. */
STAGE void settle_steps(Number *restrict sum, Sieve *restrict sieve, StepList *restrict list,
                        const StepList *restrict near) {
    for (size_t i = 0; i < near->count; i++) {
        list->lanes[near->steps[i].index] |= near->lanes[i];
        sieve->summed[near->steps[i].index] &= ~near->lanes[i];
    }
    size_t loud_count = 0, summed_count = 0;
    sieve->surplus = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        const Bits loud = list->lanes[i], summed = sieve->summed[i];
        const unsigned from = step.from ^ 56U, to = step.to ^ 56U;
        /* Turning the board exchanges the two kinds of diagonal. */
        if (step.line < LINE_KINDS && moves_one_man(step))
            correct_for_line(sieve, summed, from, to, step.line < LINE_RISING ? step.line : step.line ^ 1);
        if (sieve->correction_count > MAX_CORRECTIONS - CORRECTIONS_MARGIN)
            flush_corrections(sum, sieve);
        sieve->summed[summed_count] = summed;
        sieve->ends[summed_count].from = &sieve->costs[from];
        sieve->ends[summed_count].to = &sieve->costs[to];
        summed_count += any(summed);
        list->lanes[loud_count] = loud;
        list->steps[loud_count] = step;
        loud_count += any(loud);
    }
    list->count = loud_count;
    sieve->summed_count = summed_count;
    flush_corrections(sum, sieve);
}

enum { COST_COMPLEMENT = (1 << COST_DIGITS) - 1 };

/* Adds cost[from] + (COST_COMPLEMENT - cost[to]) for each summed move. */
STAGE void sum_costs(Number *restrict sum, Sieve *restrict sieve, Bits *restrict eights) {
    size_t count = sieve->summed_count;
    for (; count % 4; count++) {
        sieve->summed[count] = NONE;
        sieve->ends[count].from = sieve->ends[count].to = sieve->costs;
    }
    for (int digit = 0; digit < COST_DIGITS; digit++) {
        Bits low[3] = {sum->digits[digit], sum->digits[digit + 1], sum->digits[digit + 2]};
        for (size_t first = 0; first < count; first += 4) {
            Bits terms[8];
            UNROLLED
            for (size_t i = 0; i < 4; i++) {
                terms[2 * i] = sieve->summed[first + i] & sieve->ends[first + i].from->digits[digit];
                terms[2 * i + 1] = sieve->summed[first + i] & ~sieve->ends[first + i].to->digits[digit];
            }
            eights[first / 4] = add_terms(low, terms, 8);
        }
        UNROLLED
        for (int i = 0; i < 3; i++)
            sum->digits[digit + i] = low[i];
        add_list(sum, digit + 3, DIGITS, eights, count / 4);
    }
}

#endif
