#!/bin/sh
# Builds and runs the project's Google Benchmark suite, and adds its results to `perftd history` under the
# commit that is checked out. Arguments go to the suite, as in --benchmark_filter=NAME.
set -eu
cd "$(dirname "$0")/.."
tree=${PERFTD_BUILD:-build}
results=$(mktemp)
trap 'rm -f "$results"' EXIT

cmake -S . -B "$tree" -DPERFTD_BENCHMARKS=ON >/dev/null
cmake --build "$tree" --target perftd perft_benchmarks >/dev/null
"$tree/bin/perft_benchmarks" --benchmark_repetitions=5 --benchmark_min_time=0.1 \
    --benchmark_display_aggregates_only=true --benchmark_out="$results" --benchmark_out_format=json "$@"
"$tree/bin/perftd" history import "$results"
