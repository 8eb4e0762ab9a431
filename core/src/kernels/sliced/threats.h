/* Checks, pins, and the squares that our king may not enter. */
#ifndef PERFT_SLICED_THREATS_H
#define PERFT_SLICED_THREATS_H

#include "kernels/sliced/lines.h"

INLINE void add_checker(Slices *slices, Bits lanes) {
    slices->double_check |= slices->check & lanes;
    slices->check |= lanes;
}

INLINE void find_threats_on_line(int length, bool diagonal, Line line, Slices *slices, bool danger_only) {
    Square *const first = &slices->squares[line.first];
    const ptrdiff_t step = line.step;
    Bits sliders[8], king[8], open[8];
    UNROLLED
    for (int i = 0; i < length; i++) {
        sliders[i] = slider_of(&first[i * step], THEM, diagonal);
        king[i] = man_of(&first[i * step], US, PF_KING);
        open[i] = first[i * step].empty;
        if (!danger_only)
            open[i] |= king[i];
    }
    Rays attacks;
    cast_rays(&attacks, length, sliders, open);
    UNROLLED
    for (int i = 0; i < length; i++)
        first[i * step].danger |= reached(&attacks, i);
    if (danger_only || !(line.squares & slices->where.men[US][PF_KING]))
        return;

    Rays from_king;
    cast_rays(&from_king, length, king, open);
    Bits checked_up = NONE, checked_down = NONE, holds_king = NONE;
    UNROLLED
    for (int i = 0; i < length; i++) {
        Square *square = &first[i * step];
        square->met |=
            (meeting(&attacks, &from_king, i) & ~theirs(square)) | (reached(&from_king, i) & sliders[i]);
        checked_up |= attacks.up[i] & king[i];
        checked_down |= attacks.down[i] & king[i];
        holds_king |= king[i];
    }
    add_checker(slices, checked_up);
    add_checker(slices, checked_down);
    slices->holds_king[line.kind][line.index] = holds_king;
}

INLINE void find_leaping_threats(Slices *slices, pf_piece piece, bool danger_only) {
    FOR_EACH_SQUARE (from, slices->where.men[THEM][piece] & leaps_to(piece, slices->zone)) {
        const Bits man = man_of(&slices->squares[from], THEM, piece);
        Bits checks = NONE;
        FOR_EACH_SQUARE (to, leaps_from(piece, from) & slices->zone) {
            slices->squares[to].danger |= man;
            checks |= man & man_of(&slices->squares[to], US, PF_KING);
        }
        if (piece != PF_KING && !danger_only) {
            slices->squares[from].met |= checks;
            add_checker(slices, checks);
        }
    }
}

INLINE void scan_zone(Slices *slices, bool danger_only) {
    const Castle *wings = slices->castling[US].wings;
    slices->zone = around(slices->where.men[US][PF_KING]) | wings[0].safe | wings[1].safe;
    FOR_EACH_SQUARE (at, slices->zone)
        slices->squares[at].danger = NONE;
    FOR_LINES(slices->zone, where_sliders(slices, THEM, diagonal), find_threats_on_line, slices, danger_only);
    find_leaping_threats(slices, PF_PAWN, danger_only);
    find_leaping_threats(slices, PF_KNIGHT, danger_only);
    find_leaping_threats(slices, PF_KING, danger_only);
}

STAGE void find_threats(Slices *slices) {
    slices->check = slices->double_check = NONE;
    UNROLLED
    for (int at = 0; at < 64; at++)
        slices->squares[at].met = NONE;
    UNROLLED
    for (int kind = 0; kind < LINE_KINDS; kind++)
        for (int index = 0; index < (kind < LINE_RISING ? 8 : MAX_LINES); index++)
            slices->holds_king[kind][index] = NONE;
    scan_zone(slices, false);
}

/* After moves that gave no check and changed no pin. */
STAGE void renew_danger(Slices *slices) {
    scan_zone(slices, true);
}

/* Where a man of ours other than the king may go, unless the check is double. */
GATE(welcomes, ~a &(b | ~c))
INLINE Bits may_enter(const Square *square, Bits check) {
    return welcomes(ours(square), square->met, check);
}

/* A pinned man may move only along the line that holds its king. */
GATE(unless_pinned, a &(~b | c))
INLINE Bits free_along(const Slices *slices, Bits man, unsigned square, int kind) {
    return unless_pinned(man, slices->squares[square].met,
                         slices->holds_king[kind][line_index(kind, square)]);
}

#endif
