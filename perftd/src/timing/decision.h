/* From paired times to the gate's verdict. Nothing here reads a clock. */
#ifndef PERFTD_TIMING_DECISION_H
#define PERFTD_TIMING_DECISION_H

#include "timing/statistics.h"
#include "timing/workload.h"

typedef enum { GATE_INCONCLUSIVE, GATE_PASS, GATE_REGRESSION, GATE_WRONG } GateVerdict;
typedef enum { SIDE_BASE, SIDE_HEAD, SIDES } Side;

/* One life of both processes: a turn of each on each position. It is one observation, since how a process
 * happens to lie in memory moves all of its turns alike. */
typedef struct {
    double seconds[WORKLOAD_POSITIONS][SIDES];
} Block;

/* Head time / base time. */
typedef struct {
    Estimate overall;
    Estimate positions[WORKLOAD_POSITIONS];
    double confidence; /* that an interval holds the true ratio */
    bool decisive;     /* whether there were enough blocks for the test; if not, intervals are ranges */
} Ratios;

/* Needs at least one block. False if memory runs out. */
bool decision_ratios(Ratios *out, const Block *blocks, size_t count);

/* Each look is a chance to err, so they are few: after 12 blocks, 24, 48 and so on. */
bool decision_is_due(size_t blocks);

/* `threshold` is a percentage. Never GATE_WRONG. */
GateVerdict decision_verdict(const Ratios *ratios, double threshold);

/* The least threshold, as a percentage, whose slowdown would be caught 19 times in 20, given what a build
 * against itself has shown. The ratios must be decisive. */
double decision_detectable(const Ratios *of_itself);

#endif
