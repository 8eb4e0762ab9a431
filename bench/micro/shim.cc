#include "shim.h"

#include <benchmark/benchmark.h>

struct ShimState {
    benchmark::State &state;
    uint64_t items;
    bool wrong;
};

static bool any_wrong = false;

void shim_register(const char *name, ShimBenchmark *benchmark, const void *argument) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
    benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
        ShimState shim{state, 0, false};
        benchmark(&shim, argument);
        state.SetItemsProcessed(static_cast<int64_t>(shim.items));
    })->UseRealTime();
}

bool shim_keep_running(ShimState *state) {
    return !state->wrong && state->state.KeepRunning();
}

void shim_count(ShimState *state, uint64_t items, uint64_t expected) {
    state->items += items;
    if (items != expected) {
        state->wrong = any_wrong = true;
        state->state.SkipWithError("wrong count");
    }
}

int shim_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    const size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return any_wrong ? 1 : matched ? 0 : 2;
}
