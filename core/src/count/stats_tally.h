/* The statistics of the moves from some boards. */
#ifndef PERFT_COUNT_STATS_TALLY_H
#define PERFT_COUNT_STATS_TALLY_H

#include "rules/board.h"

#include <perft/stats.h>

/* These moves were each looked at, so 64 bits are enough. */
typedef struct {
    uint64_t counts[PF_STAT_KINDS];
} Tally;

/* Adds the legal moves of each board. */
void pf_tally_moves(Tally *tally, const Board *boards, size_t count);

#endif
