/* Timings, gates and history for a terminal. */
#ifndef PERFTD_REPORT_TIMING_TEXT_H
#define PERFTD_REPORT_TIMING_TEXT_H

#include "base/figures.h"
#include "timing/bench.h"
#include "timing/gate.h"
#include "timing/history.h"

void bench_text(Text *out, const BenchResult *result);
void gate_text(Text *out, const GateResult *result, bool colour);

/* The last `last` builds of each series (0: all), and every change. */
void history_text(Text *out, const History *history, size_t last, bool colour);

/* "+3.1%" */
Figure figure_change(double ratio);

/* A commit's hash cut to twelve digits; any other name as it is. */
Label short_build(const char *build);

#endif
