/* Whether the library and the oracle agree. Needs no test framework. */
#ifndef PERFT_TESTS_AGREEMENT_H
#define PERFT_TESTS_AGREEMENT_H

#include <stdbool.h>

typedef struct {
    char text[640];
} Difference;

/* Compares the legal moves, and the position after each. */
bool moves_agree(const char *fen, Difference *difference);

#endif
