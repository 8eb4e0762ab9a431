#include "support/agreement.h"

#include "oracle/oracle.h"

#include <perft/fen.h>
#include <perft/move.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIFFER(difference, ...) (snprintf((difference)->text, sizeof(difference)->text, __VA_ARGS__), false)

typedef struct {
    pf_move_text name;
    pf_move move;
} NamedMove;

static int by_name(const void *one, const void *other) {
    return strcmp(((const NamedMove *)one)->name.text, ((const NamedMove *)other)->name.text);
}

static size_t sorted_moves(NamedMove *out, const pf_position *position) {
    pf_move_list legal;
    pf_moves_legal(&legal, position);
    for (size_t i = 0; i < legal.count; i++)
        out[i] = (NamedMove){pf_move_to_uci(position, legal.moves[i]), legal.moves[i]};
    qsort(out, legal.count, sizeof *out, by_name);
    return legal.count;
}

bool moves_agree(const char *fen, Difference *difference) {
    pf_position position;
    OraclePosition reference;
    pf_error error;
    if (pf_position_from_fen(&position, fen, &error) != PF_OK)
        return DIFFER(difference, "refused: %s", error.message);
    if (!oracle_read(&reference, fen))
        return DIFFER(difference, "the oracle cannot read it");
    position.chess960 = true;

    NamedMove actual[PF_MAX_MOVES];
    OracleMove expected[ORACLE_MAX_MOVES];
    const size_t actual_count = sorted_moves(actual, &position);
    const size_t expected_count = oracle_moves(expected, &reference);
    for (size_t i = 0; i < actual_count && i < expected_count; i++) {
        const OracleText name = oracle_move_text(expected[i]);
        if (strcmp(actual[i].name.text, name.text) != 0)
            return DIFFER(difference, "move %s, where the oracle has %s", actual[i].name.text, name.text);
        const pf_position child = pf_move_play(&position, actual[i].move);
        const OraclePosition reference_child = oracle_play(&reference, expected[i]);
        const pf_fen child_fen = pf_position_to_fen(&child, PF_FEN_KEEP_EN_PASSANT);
        const OracleText reference_fen = oracle_fen(&reference_child);
        if (strcmp(child_fen.text, reference_fen.text) != 0)
            return DIFFER(difference, "%s gives %s, not %s", name.text, child_fen.text, reference_fen.text);
    }
    return actual_count == expected_count ||
           DIFFER(difference, "%zu moves, where the oracle has %zu", actual_count, expected_count);
}
