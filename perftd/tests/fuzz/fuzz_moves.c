/* The input is moves, after an optional first line with a FEN. */
#include "games.h"

#include <perft/fen.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = as_string(data, size), *moves = text, *line_end = strchr(text, '\n');
    pf_position start = pf_position_start();
    if (line_end) {
        *line_end = '\0';
        if (pf_position_from_fen(&start, text, NULL) == PF_OK)
            moves = line_end + 1;
        else
            *line_end = '\n';
    }
    pf_game game = {0};
    pf_line line = {0};
    pf_error error = {0};
    if (pf_game_from_text(&game, &start, moves, &error) == PF_OK)
        check_game(&game);
    else
        PROPERTY(error.status == PF_INVALID && error.message[0]);
    if (pf_line_from_text(&line, &start, moves, NULL) == PF_OK)
        PROPERTY(game.positions && line.count == game.count &&
                 pf_position_same(&line.end, &game.positions[game.count]));
    pf_move move;
    if (pf_move_from_text(&move, &start, moves, NULL) == PF_OK)
        check_spelling(&start, move, pf_move_to_san(&start, move));
    pf_line_free(&line);
    pf_game_free(&game);
    free(text);
    return 0;
}
