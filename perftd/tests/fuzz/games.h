/* What holds for every game that was accepted. */
#ifndef PERFTD_TESTS_FUZZ_GAMES_H
#define PERFTD_TESTS_FUZZ_GAMES_H

#include "target.h"

#include <perft/game.h>

static inline void check_spelling(const pf_position *position, pf_move move, pf_move_text spelling) {
    pf_move again;
    PROPERTY(pf_move_from_text(&again, position, spelling.text, NULL) == PF_OK && pf_move_same(move, again));
}

static inline void check_game(const pf_game *game) {
    for (size_t i = 0; i < game->count; i++) {
        const pf_position *position = &game->positions[i];
        PROPERTY(pf_position_validate(position + 1, NULL) == PF_OK && position[1].side != position->side);
        if (pf_move_is_null(game->moves[i]))
            continue;
        check_spelling(position, game->moves[i], pf_move_to_san(position, game->moves[i]));
        check_spelling(position, game->moves[i], pf_move_to_uci(position, game->moves[i]));
    }
    PROPERTY(pf_game_repetitions(game) >= 1 && pf_outcome_name(pf_game_outcome(game))[0]);
}

#endif
