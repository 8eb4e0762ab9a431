/* Google Benchmark, from C. */
#ifndef PERFT_BENCH_SHIM_H
#define PERFT_BENCH_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ShimState ShimState;
typedef void ShimBenchmark(ShimState *state, const void *argument);

/* The argument must last until shim_run returns. */
void shim_register(const char *name, ShimBenchmark *benchmark, const void *argument);

/* The timed loop: while (shim_keep_running(state)) ... */
bool shim_keep_running(ShimState *state);

/* Credits one iteration's items. If they are not the expected number, the benchmark and the run fail. */
void shim_count(ShimState *state, uint64_t items, uint64_t expected);

/* Takes Google Benchmark's options. Returns the exit code. */
int shim_run(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
