#ifndef PERFT_BENCH_BENCHMARKS_H
#define PERFT_BENCH_BENCHMARKS_H

#include "shim.h"

#include <perft/position.h>

/* Its counts are the Chess Programming Wiki's. */
pf_position kiwipete(void);
enum {
    KIWIPETE_1 = 48,
    KIWIPETE_2 = 2039,
    KIWIPETE_2_CAPTURES = 351,
    KIWIPETE_3 = 97862,
    KIWIPETE_5 = 193690690
};

/* The positions two plies under it. */
void kiwipete_grandchildren(pf_position out[KIWIPETE_2]);

void register_rules(void);
void register_counting(void);
void register_table(void);

#endif
