/* Playing moves in place, in the sliced positions: one move in each lane makes a layer. That saves packing
 * and transposing the children, and pays while most lanes still have a move to play. */
#ifndef PERFT_SLICED_LAYERS_H
#define PERFT_SLICED_LAYERS_H

#include "kernels/sliced/moves.h"

/* The replies in so many layers fit in a Number. */
enum { MAX_LAYERS = 64, MAX_NEAR_LAYERS = 32, KING_DIGITS = 4 };
_Static_assert(MAX_LAYERS *PF_MAX_MOVES < 1 << DIGITS, "the sum over all layers fits");

/* Costs, in hundredths of a layer: of starting to draw children, of a batch of them, and of filling it. */
enum { LAYER_COST = 100, FAMILY_COST = 60, BATCH_COST = 120, FILLING_COST = 40 };

/* The percentage of lanes that makes a layer of near moves worth playing. */
enum { NEAR_LAYER_FILL = 30 };

INLINE unsigned count_lanes(Bits lanes) {
    uint64_t words[WORDS];
    memcpy(words, &lanes, sizeof words);
    unsigned count = 0;
    UNROLLED
    for (int i = 0; i < WORDS; i++)
        count += count_squares(words[i]);
    return count;
}

/* How many layers to play before the remaining moves are cheaper as packed children. */
STAGE unsigned choose_layers(const StepList *restrict list, Bits *restrict terms) {
    Number left = {0};
    memcpy(terms, list->lanes, list->count * sizeof *terms);
    add_list(&left, 0, MOVE_DIGITS, terms, list->count);
    unsigned remaining = 0;
    for (int digit = 0; digit < MOVE_DIGITS; digit++)
        remaining += count_lanes(left.digits[digit]) << digit;

    unsigned best = 0, least_cost = UINT32_MAX;
    for (unsigned layers = 0; layers <= MAX_LAYERS; layers++) {
        const unsigned cost = layers * LAYER_COST + (remaining ? FAMILY_COST : 0) +
                              (remaining + LANES - 1) / LANES * BATCH_COST + remaining * FILLING_COST / LANES;
        best = cost < least_cost ? layers : best;
        least_cost = cost < least_cost ? cost : least_cost;
        if (!remaining || (layers + 1) * LAYER_COST >= least_cost)
            break;
        Bits busy = NONE;
        UNROLLED
        for (int digit = 0; digit < MOVE_DIGITS; digit++)
            busy |= left.digits[digit];
        decrement(left.digits, MOVE_DIGITS, busy);
        remaining -= count_lanes(busy);
    }
    return best;
}

/* Moves each lane's first move from the list to the layer. Returns the lanes that had one. */
INLINE Bits peel_layer(StepList *restrict layer, StepList *restrict list) {
    Bits taken = NONE;
    size_t peeled = 0, kept = 0;
    for (size_t i = 0, count = list->count; i < count; i++) {
        const Step step = list->steps[i];
        const Bits lanes = list->lanes[i], now = lanes & ~taken, later = lanes & taken;
        taken |= lanes;
        layer->lanes[peeled] = now;
        layer->steps[peeled] = step;
        peeled += any(now);
        list->lanes[kept] = later;
        list->steps[kept] = step;
        kept += any(later);
    }
    layer->count = peeled;
    list->count = kept;
    return taken;
}

INLINE pf_bitboard lift_man(Slices *slices, unsigned at, Bits lanes) {
    Square *square = &slices->squares[at];
    UNROLLED
    for (int plane = 0; plane < PLANES; plane++)
        square->planes[plane] &= ~lanes;
    square->empty |= lanes;
    return bit(at);
}

INLINE pf_bitboard land_man(Slices *slices, unsigned at, pf_piece piece, Bits lanes) {
    Square *square = &slices->squares[at];
    UNROLLED
    for (int plane = 0; plane < PLANES; plane++)
        square->planes[plane] = choose(lanes, NONE + piece_codes[piece].planes[plane], square->planes[plane]);
    square->empty &= ~lanes;
    slices->where.men[THEM][piece] |= bit(at);
    return bit(at);
}

/* `passed` is already turned round, so the step is theirs. Returns the squares that it changes. */
INLINE pf_bitboard play_in_place(Slices *passed, Step step, Bits lanes) {
    const unsigned to = step.to ^ 56U;
    pf_bitboard changed = lift_man(passed, step.from ^ 56U, lanes);
    if (step.kind == STEP_CASTLE) {
        const Castle *castle = &passed->castling[THEM].wings[step.to];
        changed |= lift_man(passed, first_square(castle->rook) ^ 56U, lanes);
        changed |= land_man(passed, first_square(castle->rook_to) ^ 56U, PF_ROOK, lanes);
        return changed | land_man(passed, first_square(castle->king_to) ^ 56U, PF_KING, lanes);
    }
    if (step.kind == STEP_EN_PASSANT)
        changed |= lift_man(passed, to + 8, lanes);
    if (step.kind == STEP_OFFERS_EN_PASSANT)
        passed->en_passant[to % 8] |= lanes;
    return changed | land_man(passed, to, (pf_piece)step.piece, lanes);
}

/* Plays the first move of each lane, and removes it from the list. Returns the squares that changed. */
STAGE pf_bitboard play_layer(Bits *restrict taken, Slices *restrict passed, StepList *restrict list,
                             StepList *restrict layer) {
    *taken = peel_layer(layer, list);
    pf_bitboard changed = 0;
    for (size_t i = 0; i < layer->count; i++)
        changed |= play_in_place(passed, layer->steps[i], layer->lanes[i]);
    for (int wing = 0; wing < 2; wing++)
        FOR_EACH_SQUARE (rook, passed->castling[US].wings[wing].rook & changed)
            passed->rights[US][wing] &= ours(&passed->squares[rook]);
    return changed;
}

/* Plays the first moves of each lane, and sets `replies` to the sum of the replies to them. Here and below,
 * `passed` must be `slices` turned round, and is so again afterwards. */
STAGE void count_in_layers(Number *restrict replies, Slices *restrict passed, const Slices *restrict slices,
                           StepList *restrict list, StepList *restrict spare) {
    *replies = (Number){0};
    for (unsigned left = choose_layers(list, spare->lanes); left > 0; left--) {
        Bits taken;
        Number moves;
        const pf_bitboard changed = play_layer(&taken, passed, list, spare);
        find_threats(passed);
        count_steps(&moves, passed, spare->lanes);
        add_number(replies, &moves, MOVE_DIGITS, taken);
        turn_slices(passed, slices, changed);
    }
}

INLINE bool fills_near_layer(const StepList *list) {
    Bits busy = NONE;
    for (size_t i = 0; i < list->count; i++)
        busy |= list->lanes[i];
    return count_lanes(busy) * 100 > NEAR_LAYER_FILL * LANES;
}

/* The same for near moves, but `change` is only how they change the king's moves from those after a pass. */
STAGE void count_king_in_layers(Number *restrict change, Slices *restrict passed,
                                const Slices *restrict slices, StepList *restrict list,
                                StepList *restrict spare) {
    *change = (Number){0};
    if (!fills_near_layer(list))
        return;
    Number less_pass = {0};
    add_king_steps(&less_pass, KING_DIGITS, passed, spare->lanes);
    for (int digit = 0; digit < DIGITS; digit++)
        less_pass.digits[digit] = ~less_pass.digits[digit];
    increment(less_pass.digits, DIGITS, ALL);
    for (unsigned layers = 0; layers < MAX_NEAR_LAYERS && fills_near_layer(list); layers++) {
        Bits taken;
        Number moves = less_pass;
        const pf_bitboard changed = play_layer(&taken, passed, list, spare);
        renew_danger(passed);
        add_king_steps(&moves, DIGITS, passed, spare->lanes);
        add_number(change, &moves, DIGITS, taken);
        turn_slices(passed, slices, changed);
    }
}

#endif
