#include "benchmarks.h"

#include <perft/fen.h>
#include <perft/move.h>

#include <stdlib.h>

pf_position kiwipete(void) {
    pf_position position;
    if (pf_position_from_fen(&position, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
                             NULL) != PF_OK)
        abort();
    return position;
}

void kiwipete_grandchildren(pf_position out[KIWIPETE_2]) {
    const pf_position root = kiwipete();
    pf_move_list moves, replies;
    size_t count = 0;
    pf_moves_legal(&moves, &root);
    for (size_t i = 0; i < moves.count; i++) {
        const pf_position child = pf_move_play(&root, moves.moves[i]);
        pf_moves_legal(&replies, &child);
        for (size_t j = 0; j < replies.count && count < KIWIPETE_2; j++)
            out[count++] = pf_move_play(&child, replies.moves[j]);
    }
}

int main(int argc, char **argv) {
    register_rules();
    register_counting();
    register_table();
    return shim_run(argc, argv);
}
