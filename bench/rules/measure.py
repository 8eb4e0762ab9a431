"""Measures count --stats and count --unique against published values; each part writes results/PART.json.

statistics   nodes a second with the default settings
unique       time and peak memory, against the bound
"""

import argparse
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

COLUMNS = ("nodes", "captures", "en_passant", "castles", "promotions", "checks", "discovered_checks",
           "double_checks", "checkmates")

# Chess Programming Wiki, "Perft Results": the deepest three rows that are measured here.
STATISTICS = {
    "startpos": {
        6: (119060324, 2812008, 5248, 0, 0, 809099, 329, 46, 10828),
        7: (3195901860, 108329926, 319617, 883453, 0, 33103848, 18026, 1628, 435767),
        8: (84998978956, 3523740106, 7187977, 23605205, 0, 968981593, 847039, 147215, 9852036),
    },
    "kiwipete": {
        4: (4085603, 757163, 1929, 128013, 15172, 25523, 42, 6, 43),
        5: (193690690, 35043416, 73365, 4993637, 8392, 3309887, 19883, 2637, 30171),
        6: (8031647685, 1558445089, 3577504, 184513607, 56627920, 92238050, 568417, 54948, 360003),
    },
}

# OEIS A083276.
DISTINCT = {5: 822518, 6: 9417681, 7: 96400068}

# The program's own code, libraries and stacks, which the bound does not cover.
OVERHEAD_MB = 32


@dataclass
class Run:
    seconds: float
    peak_mb: float
    output: dict[str, Any]


def count(program: Path, *words: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen([program, "count", *map(str, words), "--json"], stdout=subprocess.PIPE) as child:
        assert child.stdout
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"count {words} failed: {printed!r}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024, json.loads(printed))


def measure_statistics(program: Path, shallower: int) -> dict[str, object]:
    figures: dict[str, object] = {}
    for position, rows in STATISTICS.items():
        for depth in sorted(rows)[:len(rows) - shallower]:
            run = count(program, position, depth, "--stats")
            actual = tuple(int(run.output["stats_by_depth"][-1][column]) for column in COLUMNS)
            if actual != rows[depth]:
                sys.exit(f"{position} at depth {depth}: {actual}, not {rows[depth]}")
            figures[f"{position} {depth}"] = {
                "nodes": run.output["nodes"], "seconds": run.seconds, "peak_mb": run.peak_mb,
                "nodes_per_second": actual[0] / run.seconds, "kernel": run.output["kernel"],
                "threads": run.output["threads"]}
    return figures


def measure_unique(program: Path, shallower: int, bound_mb: int) -> dict[str, object]:
    ply = max(DISTINCT) - shallower
    run = count(program, "startpos", ply, "--unique", "--hash", bound_mb)
    if int(run.output["unique"]) != DISTINCT[ply]:
        sys.exit(f"ply {ply}: {run.output['unique']} positions, not {DISTINCT[ply]}")
    if run.peak_mb > bound_mb + OVERHEAD_MB:
        sys.exit(f"a peak of {run.peak_mb:.0f} MB breaks the bound of {bound_mb} MB")
    return {"ply": ply, "unique": run.output["unique"], "seconds": run.seconds, "bound_mb": bound_mb,
            "peak_mb": run.peak_mb, "threads": run.output["threads"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["statistics", "unique"])
    parser.add_argument("--program", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--shallower", type=int, choices=range(3), default=0, help="plies to leave out")
    parser.add_argument("--hash", type=int, default=1024, help="the bound for unique, in MB")
    options = parser.parse_args()
    if options.part == "statistics":
        figures = measure_statistics(options.program, options.shallower)
    else:
        figures = measure_unique(options.program, options.shallower, options.hash)
    print(results_file.write(options.part, figures).read_text(), end="")


if __name__ == "__main__":
    main()
