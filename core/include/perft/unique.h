/* Distinct positions, as pf_position_same tells them apart. Whole positions are compared, never hashes. */
#ifndef PERFT_UNIQUE_H
#define PERFT_UNIQUE_H

#include <perft/count.h>

/* The most memory that the functions below hold: the counter's hash_bytes, but at least 64 KiB and at most
 * three quarters of pf_usable_memory(). If hash_bytes is 0 or automatic: 1 GiB, but at most a quarter. */
PF_API size_t pf_unique_memory_bound(const pf_counter *counter);

/* The distinct positions after exactly `depth` moves. Where they do not fit in the bound it makes several
 * passes, each over a share of them. */
PF_API pf_status pf_count_unique(pf_nodes *out, pf_counter *counter, const pf_position *position,
                                 unsigned depth, const pf_watch *watch, pf_error *err);

/* The distinct positions at one ply, each with the number of move sequences that reach it. The sum of
 * paths times perft(position, depth - ply) is perft(root, depth). */
typedef struct pf_frontier pf_frontier;

/* Ply 0: the root alone. */
PF_API pf_status pf_frontier_new(pf_frontier **out, const pf_position *root, pf_error *err);
PF_API void pf_frontier_free(pf_frontier *frontier);

/* Goes one ply deeper, on the counter's threads. PF_NO_MEMORY if that ply does not fit in the bound, at
 * about 64 bytes a position. On any failure the frontier stays as it was. */
PF_API pf_status pf_frontier_advance(pf_frontier *frontier, pf_counter *counter, const pf_watch *watch,
                                     pf_error *err);

PF_API unsigned pf_frontier_ply(const pf_frontier *frontier);

/* 0 once every line has ended in mate or stalemate. */
PF_API size_t pf_frontier_size(const pf_frontier *frontier);

/* Positions are canonical, and their order depends only on the root and the ply. */
PF_API pf_position pf_frontier_position(const pf_frontier *frontier, size_t index);
PF_API pf_nodes pf_frontier_paths(const pf_frontier *frontier, size_t index);

#endif
