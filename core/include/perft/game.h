/* Games, and how they end. All functions are thread-safe. Counting ignores every draw named here. */
#ifndef PERFT_GAME_H
#define PERFT_GAME_H

#include <perft/notation.h>

typedef enum pf_result { PF_RESULT_OPEN, PF_RESULT_WHITE, PF_RESULT_BLACK, PF_RESULT_DRAW } pf_result;

typedef struct pf_tag {
    char *name;
    char *value; /* the bytes of the file, unescaped; they need not be UTF-8 */
} pf_tag;

/* The main line of a game. Everything is owned; release it with pf_game_free. */
typedef struct pf_game {
    pf_position *positions; /* count + 1 of them, the start first */
    pf_move *moves;         /* moves[i] leads from positions[i] to the next; see pf_move_is_null */
    size_t count;
    pf_result result; /* as the text states it */
    pf_tag *tags;
    size_t tag_count;
} pf_game;

/* As pf_line_from_text, but it keeps every position and the result, and allows null moves. */
PF_API pf_status pf_game_from_text(pf_game *out, const pf_position *start, const char *text, pf_error *err);

PF_API void pf_game_free(pf_game *game);

/* The value of a tag, whatever the case of its name; NULL if there is none. */
PF_API const char *pf_game_tag(const pf_game *game, const char *name);

/* Annotators write "--" or "Z0" for a turn that is passed. That is no legal move: do not play it. */
PF_API bool pf_move_is_null(pf_move move);

/* In order of precedence. */
typedef enum pf_outcome {
    PF_OUTCOME_NONE,
    PF_OUTCOME_CHECKMATE,
    PF_OUTCOME_STALEMATE,
    PF_OUTCOME_INSUFFICIENT_MATERIAL,
    PF_OUTCOME_DEAD_POSITION, /* a locked wall of pawns, with only the kings behind it */
    PF_OUTCOME_FIVEFOLD,
    PF_OUTCOME_SEVENTY_FIVE_MOVES,
    PF_OUTCOME_THREEFOLD,
    PF_OUTCOME_FIFTY_MOVES,
    PF_OUTCOME_AGREEMENT, /* a stated draw that no rule explains */
} pf_outcome;

/* What the position shows by itself. A live position is never called dead, but not every dead one is
 * recognised. */
PF_API pf_outcome pf_position_outcome(const pf_position *position);

/* The outcome in the game's last position, allowing for repetitions and the stated result. */
PF_API pf_outcome pf_game_outcome(const pf_game *game);

/* How often the game's last position has stood on the board: 1 or more. */
PF_API unsigned pf_game_repetitions(const pf_game *game);

/* Whether it ends the game only if a player claims it: threefold repetition and the fifty-move rule. */
PF_API bool pf_outcome_claimable(pf_outcome outcome);

/* Static strings: "insufficient-material"; "1-0", "*". */
PF_API const char *pf_outcome_name(pf_outcome outcome);
PF_API const char *pf_result_text(pf_result result);

#endif
