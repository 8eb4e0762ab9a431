/* Playing moves. A step is the same edit in every position that has it, so a child costs one AND and one OR.
 */
#ifndef PERFT_SLICED_CHILDREN_H
#define PERFT_SLICED_CHILDREN_H

#include "kernels/kernel.h"
#include "kernels/sliced/moves.h"

typedef uint64_t PackedBits __attribute__((vector_size(sizeof(Packed)), may_alias));

/* To a parent that is already turned round. */
typedef struct {
    PackedBits clear, set;
} Edit;

/* A king's step is split by the rights that it ends: at most ten steps into four edits each. */
enum { MAX_EDITS = MAX_STEPS + 40 };

/* A child is named by 32 bits: its edit above, its parent below. */
enum { PARENT_BITS = 16 };

struct Family {
    Packed parents[LANES]; /* turned */
    Whereabouts where;     /* of the turned parents */
    Castling castling[2];
    uint32_t names[LANES + 128]; /* spelt out, and not yet drawn */
    size_t name_count, edit_count, word_count, next_word;
    Edit edits[MAX_EDITS];
    struct {
        uint8_t piece, square;
    } landings[MAX_EDITS];
    struct {
        uint64_t lanes;
        uint32_t first_name;
    } words[MAX_EDITS * WORDS]; /* each holds at least one child */
};

INLINE void put_piece(Edit *edit, pf_piece piece, pf_bitboard square) {
    edit->clear |= square;
    edit->set |= *(const PackedBits *)&piece_codes[piece] & square;
}

INLINE void add_edit(Family *family, const Edit *edit, Bits lanes, pf_piece piece, unsigned square) {
    const size_t index = family->edit_count++;
    family->edits[index] = *edit;
    family->landings[index].piece = (uint8_t)piece;
    family->landings[index].square = (uint8_t)square;
    uint64_t words[WORDS];
    memcpy(words, &lanes, sizeof words);
    size_t count = family->word_count;
    UNROLLED
    for (unsigned i = 0; i < WORDS; i++) {
        family->words[count].lanes = words[i];
        family->words[count].first_name = (uint32_t)index << PARENT_BITS | board_in_lane(64 * i);
        count += words[i] != 0;
    }
    family->word_count = count;
}

static void add_step_that_ends_rights(Family *family, const Slices *slices, Step step, Bits lanes) {
    const Castle *wings = slices->castling[US].wings;
    Edit edit = {.clear = (PackedBits){0} + bit(step.from ^ 56U)};
    unsigned to = step.to ^ 56U;
    if (step.kind == STEP_CASTLE) {
        const Castle *castle = &wings[step.to];
        to = first_square(castle->king_to) ^ 56U;
        edit.clear |= flip_ranks(castle->rook);
        put_piece(&edit, PF_ROOK, flip_ranks(castle->rook_to));
        family->where.men[THEM][PF_ROOK] |= flip_ranks(castle->rook_to);
    }
    put_piece(&edit, PF_KING, bit(to));
    for (unsigned held = 0; held < 4; held++) {
        Bits holders = lanes;
        pf_bitboard rooks = 0;
        for (unsigned wing = 0; wing < 2; wing++) {
            holders &= held >> wing & 1 ? slices->rights[US][wing] : ~slices->rights[US][wing];
            rooks |= held >> wing & 1 ? flip_ranks(wings[wing].rook) : 0;
        }
        if (any(holders))
            add_edit(family, &(Edit){edit.clear | (PackedBits){0, rooks, rooks, 0}, edit.set}, holders,
                     PF_KING, to);
    }
}

STAGE void start_family(Family *restrict family, const Batch *restrict batch, const Slices *restrict slices,
                        const StepList *restrict list) {
    for (size_t i = 0; i < batch->count; i++)
        family->parents[i] = packed_turned(&batch->boards[i]);
    family->where = whereabouts_turned(&slices->where);
    family->castling[US] = slices->castling[THEM];
    family->castling[THEM] = slices->castling[US];
    family->name_count = family->edit_count = family->word_count = family->next_word = 0;

    const pf_bitboard home = slices->castling[US].wings[0].king | slices->castling[US].wings[1].king;
    for (size_t i = 0; i < list->count; i++) {
        const Step step = list->steps[i];
        if (step.piece == PF_KING && bit(step.from) & home) {
            add_step_that_ends_rights(family, slices, step, list->lanes[i]);
            continue;
        }
        const pf_bitboard to = bit(step.to ^ 56U), behind = to << 8;
        Edit edit = {.clear = (PackedBits){0} +
                              (bit(step.from ^ 56U) | (step.kind == STEP_EN_PASSANT ? behind : 0)),
                     .set = {step.kind == STEP_OFFERS_EN_PASSANT ? behind : 0}};
        put_piece(&edit, (pf_piece)step.piece, to);
        add_edit(family, &edit, list->lanes[i], (pf_piece)step.piece, step.to ^ 56U);
    }
}

STAGE bool draw_children(Batch *restrict out, Family *restrict family, size_t most) {
    size_t named = family->name_count, word = family->next_word;
    for (; named < most && word < family->word_count; word++)
        named += spell_out(&family->names[named], family->words[word].lanes, family->words[word].first_name,
                           BOARD_STRIDE);
    family->next_word = word;
    const size_t count = named < most ? named : most;
    out->count = count;
    if (!count)
        return false;

    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) {
        const Edit *edit = &family->edits[family->names[i] >> PARENT_BITS];
        const PackedBits parent = *(const PackedBits *)&family->parents[(uint16_t)family->names[i]];
        *(PackedBits *)&out->boards[i] = (parent & ~edit->clear) | edit->set;
    }
    for (size_t i = 0; i < count; i++)
        out->owners[i] = (uint16_t)family->names[i];

    out->where = family->where;
    for (size_t i = family->names[0] >> PARENT_BITS; i <= family->names[count - 1] >> PARENT_BITS; i++)
        out->where.men[THEM][family->landings[i].piece] |= bit(family->landings[i].square);
    memcpy(out->castling, family->castling, sizeof out->castling);
    family->name_count = named - count;
    memmove(family->names, family->names + count, family->name_count * sizeof family->names[0]);
    return true;
}

#endif
