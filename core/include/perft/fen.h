/* FEN, X-FEN and Shredder-FEN. All functions are thread-safe. */
#ifndef PERFT_FEN_H
#define PERFT_FEN_H

#include <perft/position.h>

typedef struct pf_fen {
    char text[112];
} pf_fen;

/* Bits for pf_position_to_fen. */
enum {
    PF_FEN_DEFAULT = 0,         /* six fields; the en-passant square only where the capture is legal */
    PF_FEN_KEEP_EN_PASSANT = 1, /* the en-passant square even where it is unusable */
    PF_FEN_NO_COUNTERS = 2,     /* four fields */
    PF_FEN_X_FEN = 4,           /* Chess960 rights as KQkq wherever the rook is the outermost */
};

/* Reads four to six fields and validates the position. A refusal names the field and the cause, and
 * gives the corrected FEN where there is one. Leaves *out untouched on failure. */
PF_API pf_status pf_position_from_fen(pf_position *out, const char *fen, pf_error *err);

PF_API pf_fen pf_position_to_fen(const pf_position *position, unsigned flags);

/* Four fields that are equal exactly when pf_position_same holds. */
PF_API pf_fen pf_position_key(const pf_position *position);

#endif
