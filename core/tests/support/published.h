/* Counts that others computed. */
#ifndef PERFT_TESTS_PUBLISHED_H
#define PERFT_TESTS_PUBLISHED_H

#include "support/positions.h"

static const struct {
    const char *fen;
    uint64_t nodes[7]; /* from depth 1; ends with 0 */
} published[] = {
    /* Chess Programming Wiki, "Perft Results". */
    {START, {20, 400, 8902, 197281, 4865609, 119060324}},
    {KIWIPETE, {48, 2039, 97862, 4085603, 193690690}},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", {14, 191, 2812, 43238, 674624, 11030083}},
    {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", {6, 264, 9467, 422333, 15833292}},
    {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", {44, 1486, 62379, 2103487, 89941194}},
    {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", {46, 2079, 89890, 3894594}},
    /* Stockfish 15.1, as Chess960. */
    {"1r2k1r1/1p4p1/8/8/8/8/1P4P1/1R2K1R1 w GBgb - 0 1", {16, 243, 4356, 75135}},
    {"rk5r/8/8/8/8/8/8/5RKR w HFha - 0 1", {22, 437, 9807, 220320}},
    {"2r1kr2/8/8/8/8/8/8/qRK3R1 w GBfc - 0 1", {2, 78, 1445, 55169}},
    {"nrkbqrbn/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w FDfb - 0 1", {20, 360, 8094, 164916}},
};

#endif
