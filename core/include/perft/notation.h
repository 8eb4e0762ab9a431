/* Moves as people write them. All functions are thread-safe. */
#ifndef PERFT_NOTATION_H
#define PERFT_NOTATION_H

#include <perft/move.h>

/* Standard algebraic notation, with + or #: "Nbd7", "exd8=Q+", "O-O". The move must be legal. */
PF_API pf_move_text pf_move_to_san(const pf_position *position, pf_move move);

/* Finds the legal move that the text names, in standard or long algebraic notation, with figurines, or in
 * UCI notation. Marks such as + # !? and e.p. are ignored. A refusal says why the move is illegal, or
 * which moves it could mean. */
PF_API pf_status pf_move_from_text(pf_move *out, const pf_position *position, const char *text,
                                   pf_error *err);

/* Longer than any game that the seventy-five-move rule allows. */
enum { PF_MAX_LINE = 17700 };

/* Moves from one position to another. `moves` is owned; release it with pf_line_free. */
typedef struct pf_line {
    pf_position start;
    pf_position end;
    pf_move *moves;
    size_t count;
} pf_line;

/* Reads and plays a sequence of moves; NULL or blank text is an empty line. Move numbers, comments,
 * variations and a final result are passed over. A refusal names the move, its number and the reason.
 * Leaves *out untouched on failure. */
PF_API pf_status pf_line_from_text(pf_line *out, const pf_position *start, const char *text, pf_error *err);

PF_API void pf_line_free(pf_line *line);

#endif
