/* One position at a time: the public functions that an engine author calls. */
#include "benchmarks.h"

#include <perft/fen.h>
#include <perft/move.h>

static pf_position positions[KIWIPETE_2];

static void generate_moves(ShimState *state, const void *unused) {
    (void)unused;
    while (shim_keep_running(state)) {
        uint64_t moves = 0;
        for (size_t i = 0; i < KIWIPETE_2; i++) {
            pf_move_list legal;
            pf_moves_legal(&legal, &positions[i]);
            moves += legal.count;
        }
        shim_count(state, moves, KIWIPETE_3);
    }
}

static void make_moves(ShimState *state, const void *unused) {
    (void)unused;
    static pf_move_list replies[KIWIPETE_1];
    pf_position children[KIWIPETE_1];
    const pf_position root = kiwipete();
    pf_move_list moves;
    pf_moves_legal(&moves, &root);
    for (size_t i = 0; i < KIWIPETE_1; i++) {
        children[i] = pf_move_play(&root, moves.moves[i]);
        pf_moves_legal(&replies[i], &children[i]);
    }
    while (shim_keep_running(state)) {
        uint64_t played = 0, captures = 0;
        for (size_t i = 0; i < KIWIPETE_1; i++)
            for (size_t j = 0; j < replies[i].count; j++, played++)
                captures += pf_move_play(&children[i], replies[i].moves[j]).colours[PF_WHITE] !=
                            children[i].colours[PF_WHITE];
        shim_count(state, captures == KIWIPETE_2_CAPTURES ? played : 0, KIWIPETE_2);
    }
}

static void parse_fens(ShimState *state, const void *unused) {
    (void)unused;
    static pf_fen fens[KIWIPETE_2];
    for (size_t i = 0; i < KIWIPETE_2; i++)
        fens[i] = pf_position_to_fen(&positions[i], PF_FEN_KEEP_EN_PASSANT);
    while (shim_keep_running(state)) {
        uint64_t right = 0;
        for (size_t i = 0; i < KIWIPETE_2; i++) {
            pf_position read;
            right += pf_position_from_fen(&read, fens[i].text, NULL) == PF_OK &&
                     pf_position_same(&read, &positions[i]);
        }
        shim_count(state, right, KIWIPETE_2);
    }
}

void register_rules(void) {
    kiwipete_grandchildren(positions);
    shim_register("rules/generate_moves", generate_moves, NULL);
    shim_register("rules/make_move", make_moves, NULL);
    shim_register("rules/parse_fen", parse_fens, NULL);
}
