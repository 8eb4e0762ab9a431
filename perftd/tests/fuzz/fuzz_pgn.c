/* The reader always gets on, and each refusal says where. */
#include "games.h"

#include <perft/pgn.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pf_pgn_reader reader = pf_pgn_open((const char *)data, size);
    while (pf_pgn_more(&reader)) {
        const char *before = reader.at;
        pf_game game = {0};
        pf_error error;
        if (pf_pgn_next(&game, &reader, &error) == PF_OK)
            check_game(&game);
        else
            PROPERTY(error.status == PF_INVALID && strncmp(error.message, "line ", strlen("line ")) == 0);
        PROPERTY(before < reader.at && reader.at <= reader.end && reader.line <= size + 1);
        pf_game_free(&game);
    }
    return 0;
}
