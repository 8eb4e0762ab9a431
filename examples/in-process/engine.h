/* What compare.c asks of a move generator. Put your own behind it. */
#ifndef ENGINE_H
#define ENGINE_H

#include <perft/move.h>

/* Writes the position's legal moves in UCI notation, and returns how many there are. */
size_t engine_moves(pf_move_text out[PF_MAX_MOVES], const char *fen);

#endif
