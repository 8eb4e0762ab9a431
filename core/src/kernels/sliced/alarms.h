/* Which moves of theirs would check, pin, unpin, or change where our king may go. See docs/how-it-counts.md.
 * Here the positions are those after a pass, so "we" are the side that replies. */
#ifndef PERFT_SLICED_ALARMS_H
#define PERFT_SLICED_ALARMS_H

#include "kernels/sliced/threats.h"

/* An alarm may ring without cause, which only costs time. */
typedef struct {
    Bits leaving;              /* whichever man leaves this square */
    Bits entering;             /* whichever man enters it */
    Bits arrival[PF_NO_PIECE]; /* this kind of man enters it */
} Alarm;

typedef struct {
    Alarm loud; /* for checks and pins */
    Alarm near; /* for the king's moves */
    Bits open;  /* our king may go or pass here */
    Bits held;  /* it could, but for an attack */
    Bits padding;
} Alarms;

INLINE void mark_castling_paths(Alarms *alarms, const Slices *slices) {
    for (int wing = 0; wing < 2; wing++) {
        const Castle *castle = &slices->castling[US].wings[wing];
        Bits possible = slices->rights[US][wing];
        FOR_EACH_SQUARE (at, castle->clear)
            possible &= ~ours(&slices->squares[at]);
        FOR_EACH_SQUARE (at, castle->clear | castle->rook) {
            alarms[at].near.leaving |= possible;
            alarms[at].near.entering |= possible;
        }
        FOR_EACH_SQUARE (at, castle->safe & ~castle->king)
            alarms[at].open |= possible;
    }
}

INLINE void mark_zone(Alarms *alarms, const Slices *slices) {
    FOR_EACH_SQUARE (from, slices->where.men[US][PF_KING]) {
        const Bits king = man_of(&slices->squares[from], US, PF_KING);

        FOR_EACH_SQUARE (at, leaps_from(PF_KING, from)) {
            alarms[at].open |= king & ~ours(&slices->squares[at]);
            alarms[at].near.entering |= king & ours(&slices->squares[at]);
        }
    }
    mark_castling_paths(alarms, slices);
    FOR_EACH_SQUARE (at, slices->zone) {
        alarms[at].held = alarms[at].open & slices->squares[at].danger;
        alarms[at].open ^= alarms[at].held;
    }
}

INLINE void mark_leapers(Alarms *alarms, const Slices *slices, pf_piece piece, pf_bitboard destinations) {
    const pf_bitboard near = leaps_to(piece, slices->zone);
    FOR_EACH_SQUARE (to, destinations & near)
        FOR_EACH_SQUARE (at, leaps_from(piece, to) & slices->zone) {
            alarms[to].near.arrival[piece] |= alarms[at].open;
            alarms[to].loud.arrival[piece] |= man_of(&slices->squares[at], US, PF_KING);
        }
    FOR_EACH_SQUARE (from, slices->where.men[THEM][piece] & near) {
        Bits holds = NONE;
        FOR_EACH_SQUARE (at, leaps_from(piece, from) & slices->zone)
            holds |= alarms[at].held;
        alarms[from].near.leaving |= holds & man_of(&slices->squares[from], THEM, piece);
    }
}

/* The rays that have passed exactly one man of ours. */
INLINE void cast_x_rays(Rays *out, int length, const Rays *direct, const Bits *own, const Bits *empty) {
    out->up[0] = out->down[length - 1] = NONE;
    UNROLLED
    for (int i = 0; i < length - 1; i++)
        out->up[i + 1] = (direct->up[i] & own[i]) | (out->up[i] & empty[i]);
    UNROLLED
    for (int i = length - 1; i > 0; i--)
        out->down[i - 1] = (direct->down[i] & own[i]) | (out->down[i] & empty[i]);
}

INLINE void mark_pins(int length, bool diagonal, Line line, Alarms *alarms, const Slices *slices) {
    const Square *const first = &slices->squares[line.first];
    const ptrdiff_t step = line.step;
    Bits sliders[8], king[8], own[8], empty[8];
    UNROLLED
    for (int i = 0; i < length; i++) {
        sliders[i] = slider_of(&first[i * step], THEM, diagonal);
        king[i] = man_of(&first[i * step], US, PF_KING);
        own[i] = ours(&first[i * step]);
        empty[i] = first[i * step].empty;
    }
    Rays attacks, hidden_attacks, sight, hidden_sight;
    cast_rays(&attacks, length, sliders, empty);
    cast_rays(&sight, length, king, empty);
    cast_x_rays(&hidden_attacks, length, &attacks, own, empty);
    cast_x_rays(&hidden_sight, length, &sight, own, empty);
    UNROLLED
    for (int i = 0; i < length; i++) {
        Alarm *alarm = &alarms[line.first + i * step].loud;
        const Bits none_between = meeting(&sight, &attacks, i);
        const Bits one_between = meeting(&hidden_sight, &attacks, i) | meeting(&sight, &hidden_attacks, i);
        alarm->leaving |= none_between | one_between | (sliders[i] & reached(&hidden_sight, i));
        alarm->entering |= choose(own[i], none_between, one_between);
        alarm->arrival[diagonal ? PF_BISHOP : PF_ROOK] |= reached(&sight, i) | reached(&hidden_sight, i);
    }
}

INLINE void mark_zone_rays(int length, bool diagonal, Line line, Alarms *alarms, const Slices *slices) {
    const Square *const first = &slices->squares[line.first];
    const ptrdiff_t step = line.step;
    Bits sliders[8], open[8], held[8], empty[8];
    UNROLLED
    for (int i = 0; i < length; i++) {
        sliders[i] = slider_of(&first[i * step], THEM, diagonal);
        open[i] = alarms[line.first + i * step].open;
        held[i] = alarms[line.first + i * step].held;
        empty[i] = first[i * step].empty;
    }
    Rays attacks, from_open, from_held;
    cast_rays(&attacks, length, sliders, empty);
    cast_rays(&from_open, length, open, empty);
    cast_rays(&from_held, length, held, empty);
    UNROLLED
    for (int i = 0; i < length; i++) {
        Alarm *alarm = &alarms[line.first + i * step].near;
        alarm->leaving |= meeting(&from_open, &attacks, i) | (sliders[i] & reached(&from_held, i));
        alarm->entering |= meeting(&from_held, &attacks, i) & empty[i];
        alarm->arrival[diagonal ? PF_BISHOP : PF_ROOK] |= reached(&from_open, i);
    }
}

INLINE void silence(Alarm *alarm) {
    alarm->leaving = alarm->entering = NONE;
    UNROLLED
    for (int piece = PF_PAWN; piece <= PF_KING; piece++)
        if (piece != PF_QUEEN)
            alarm->arrival[piece] = NONE;
}

INLINE void mark_queen(Alarm *alarm) {
    alarm->arrival[PF_QUEEN] = alarm->arrival[PF_BISHOP] | alarm->arrival[PF_ROOK];
}

/* Right for the `wanted` squares. `destinations` has, for each kind of man of theirs, where it may go. */
STAGE void find_alarms(Alarms *restrict alarms, const Slices *restrict slices, pf_bitboard wanted,
                       const pf_bitboard *destinations) {
    for (int at = 0; at < 64; at++)
        alarms[at].open = alarms[at].held = NONE;
    FOR_EACH_SQUARE (at, wanted) {
        silence(&alarms[at].loud);
        silence(&alarms[at].near);
    }
    mark_zone(alarms, slices);
    mark_leapers(alarms, slices, PF_PAWN, destinations[PF_PAWN]);
    mark_leapers(alarms, slices, PF_KNIGHT, destinations[PF_KNIGHT]);
    mark_leapers(alarms, slices, PF_KING, destinations[PF_KING]);
    const pf_bitboard sliders[2] = {
        where_sliders(slices, THEM, false) | destinations[PF_ROOK] | destinations[PF_QUEEN],
        where_sliders(slices, THEM, true) | destinations[PF_BISHOP] | destinations[PF_QUEEN]};
    FOR_LINES(slices->where.men[US][PF_KING], sliders[diagonal], mark_pins, alarms, slices);
    FOR_LINES(slices->zone, sliders[diagonal], mark_zone_rays, alarms, slices);
    FOR_EACH_SQUARE (at, destinations[PF_QUEEN]) {
        mark_queen(&alarms[at].loud);
        mark_queen(&alarms[at].near);
    }
}

#endif
