#!/usr/bin/env python3
"""Measures the table, threads, start-up, memory and deep counts, by whole-process time."""

import argparse
import signal
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workloads import KIWIPETE, START, USUAL, Case, Run, perftd, run

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

START_NODES = {1: 20, 8: 84998978956, 9: 2439530234167, 10: 69352859712417}
KIWIPETE_7 = Case("kiwipete 7", KIWIPETE, 7, 374190009323)


def start(depth: int) -> Case:
    return Case(f"start {depth}", START, depth, START_NODES[depth])


def repeated(command: str, case: Case, rounds: int) -> Run:
    """The median time and the highest peak of memory."""
    runs = [run(command, case) for _ in range(rounds)]
    return Run(statistics.median(one.seconds for one in runs), max(one.peak_mib for one in runs))


def describe(case: Case, result: Run) -> dict[str, float]:
    return {"seconds": result.seconds, "gnodes_per_second": case.nodes / result.seconds / 1e9,
            "peak_mib": result.peak_mib}


def speed_up(program: Path, case: Case, hash_mib: int, rounds: int) -> dict[str, float]:
    """Two separate one-thread runs at once show what the machine's second core is worth."""
    one, two = (perftd(program, f"--threads {n} --hash {hash_mib}") for n in (1, 2))
    threads, processes = [], []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(rounds):
            alone = run(one, case).seconds
            threads.append(alone / run(two, case).seconds)
            processes.append(sum(alone / result.seconds for result in pool.map(run, [one] * 2, [case] * 2)))
    return {"two_threads": statistics.median(threads), "two_processes": statistics.median(processes)}


def cancelling_seconds(program: Path) -> float:
    with subprocess.Popen([program, "count", "startpos", "12"], stderr=subprocess.DEVNULL) as process:
        time.sleep(3)
        process.send_signal(signal.SIGINT)
        asked = time.perf_counter()
    return time.perf_counter() - asked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--perftd", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--deepest", type=int, choices=[8, 9, 10], default=10)
    options = parser.parse_args()
    program, rounds = options.perftd, options.rounds

    def measure(case: Case, settings: str, times: int) -> dict[str, float]:
        return describe(case, repeated(perftd(program, settings), case, times))

    figures = {
        "start_up": measure(start(1), "", 20 * rounds),
        "one_thread_1024_mib": {case.name: measure(case, "--threads 1 --hash 1024", rounds)
                                for case in (start(8), KIWIPETE_7)},
        "two_threads_against_one": {
            "no_table": {case.name: speed_up(program, case, 0, rounds) for case in (start(8), USUAL[2])},
            "1024_mib": {KIWIPETE_7.name: speed_up(program, KIWIPETE_7, 1024, rounds)},
        },
        "memory_beside_64_mib_table": {
            f"{n} threads": measure(start(9), f"--threads {n} --hash 64", 1)["peak_mib"] - 64
            for n in (2, 32, 64)
        },
        "cancelling_seconds": cancelling_seconds(program),
        "defaults": {case.name: measure(case, "", 1) for case in map(start, range(8, options.deepest + 1))},
    }
    print(results_file.write("scaling", figures).read_text())


if __name__ == "__main__":
    main()
