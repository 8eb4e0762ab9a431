/* Walks a tree with libperft, and asks another move generator for its moves in every position. */
#include "engine.h"

#include <perft/fen.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Prints the first difference, if there is one. */
static bool same_moves(const pf_position *position, const pf_move_list *legal) {
    const pf_fen fen = pf_position_to_fen(position, PF_FEN_DEFAULT);
    pf_move_text theirs[PF_MAX_MOVES];
    size_t unmatched = engine_moves(theirs, fen.text);
    for (size_t i = 0; i < legal->count; i++) {
        const pf_move_text ours = pf_move_to_uci(position, legal->moves[i]);
        size_t at = 0;
        while (at < unmatched && strcmp(theirs[at].text, ours.text) != 0)
            at++;
        if (at == unmatched) {
            printf("%s is missing in %s\n", ours.text, fen.text);
            return false;
        }
        theirs[at] = theirs[--unmatched];
    }
    if (unmatched)
        printf("%s is extra in %s\n", theirs[0].text, fen.text);
    return unmatched == 0;
}

static bool same_tree(const pf_position *position, long depth) {
    pf_move_list legal;
    pf_moves_legal(&legal, position);
    bool same = same_moves(position, &legal);
    for (size_t i = 0; same && depth > 1 && i < legal.count; i++) {
        const pf_position next = pf_move_play(position, legal.moves[i]);
        same = same_tree(&next, depth - 1);
    }
    return same;
}

int main(int argc, char **argv) {
    pf_position position;
    pf_error error;
    const long depth = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (depth < 1 || depth > 64) {
        fputs("usage: compare FEN DEPTH\n", stderr);
        return 2;
    }
    if (pf_position_from_fen(&position, argv[1], &error) != PF_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    if (!same_tree(&position, depth))
        return 1;
    puts("The generators agree.");
    return 0;
}
