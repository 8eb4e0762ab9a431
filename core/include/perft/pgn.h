/* Portable Game Notation, read one game at a time. Separate readers are independent. */
#ifndef PERFT_PGN_H
#define PERFT_PGN_H

#include <perft/game.h>

enum { PF_PGN_MAX_TAGS = 1000, PF_PGN_MAX_TAG_BYTES = 65536, PF_PGN_MAX_NESTING = 1000 };

/* A place in text that the caller keeps alive. It owns nothing. */
typedef struct pf_pgn_reader {
    const char *at, *end;
    size_t line;       /* of `at`, from 1 */
    size_t games;      /* how many have been read or refused */
    size_t game_line;  /* where the last of those began */
    pf_position start; /* for games with no FEN tag; the usual one unless the caller changes it */
} pf_pgn_reader;

/* The text is ASCII, UTF-8 or Latin-1, and need not end with a NUL. */
PF_API pf_pgn_reader pf_pgn_open(const char *text, size_t length);

/* Whether another game follows. */
PF_API bool pf_pgn_more(pf_pgn_reader *reader);

/* Reads the tags and plays the main line; comments and variations are passed over. A refusal begins
 * "line N: game M: " and leaves *out untouched, with the reader at the next game. */
PF_API pf_status pf_pgn_next(pf_game *out, pf_pgn_reader *reader, pf_error *err);

#endif
