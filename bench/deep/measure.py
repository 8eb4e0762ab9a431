"""Measures deep counts of the start position; each part writes results/deep-PART.json.

overhead     a checkpointed count against a plain one: in turns by the clock, and at once on one core
workers      single-thread MPI workers: two against one, and the work lost to unshared tables
record       one count with checkpoints, killed on the way, resumed and audited
units        rank 0's rate, and the time of the units that depths 12 to 14 would have
"""

import argparse
import contextlib
import json
import os
import random
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

START_KEY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
PUBLISHED = {4: 197281, 5: 4865609, 6: 119060324, 7: 3195901860, 8: 84998978956, 9: 2439530234167,
             10: 69352859712417, 11: 2097651003696806}
DISTINCT = {3: 5362, 4: 72078, 5: 822518}

# One host, and no traffic beyond it.
MPIRUN = ["mpirun", "--oversubscribe", "--bind-to", "none", "--mca", "plm", "isolated", "--mca", "pml", "ob1",
          "--mca", "osc", "pt2pt", "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "127.0.0.0/8",
          "--mca", "oob_tcp_if_include", "127.0.0.0/8",
          *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]

Figures = dict[str, object]


@dataclass
class Run:
    seconds: float
    processor_seconds: float
    output: dict[str, Any]


def processor_seconds_of_children() -> float:
    """In user mode only: the cost of first touching a table varies greatly on virtual machines."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def run(*words: object) -> Run:
    started, used = time.perf_counter(), processor_seconds_of_children()
    printed = subprocess.run([*map(str, words), "--json"], check=True, stdout=subprocess.PIPE).stdout
    return Run(time.perf_counter() - started, processor_seconds_of_children() - used, json.loads(printed))


def checked(result: Run) -> Run:
    if int(result.output["nodes"]) != PUBLISHED[result.output["depth"]]:
        sys.exit(f"wrong count: {result.output}")
    return result


@contextlib.contextmanager
def new_store() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "store.db"


def query(store: Path, sql: str, *values: object) -> list[Any]:
    with contextlib.closing(sqlite3.connect(store)) as connection, connection:
        return connection.execute(sql, values).fetchall()


@dataclass
class Bench:
    program: Path
    smaller: int  # plies taken off every depth

    def checkpointed(self, store: Path, depth: int) -> list[object]:
        return [self.program, "count", "startpos", depth, "--checkpoint", "--db", store]

    def kill_after(self, seconds: float, store: Path, depth: int) -> dict[str, Any]:
        words = [str(word) for word in self.checkpointed(store, depth)]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL) as count:
            started = time.perf_counter()
            time.sleep(seconds)
            while count.poll() is None and not query(store, "SELECT 1 FROM units LIMIT 1"):
                time.sleep(seconds)
            count.kill()
            killed = {"killed_after": time.perf_counter() - started}
        kept: dict[str, Any] = run(self.program, "checkpoint", "list", "--db", store).output["checkpoints"][0]
        return kept | killed

    def spread(self, store: Path, workers: int, depth: int, *options: object) -> Run:
        return checked(run(*MPIRUN, "-n", workers + 1, self.program.with_name("perftd-mpi"),
                           "startpos", depth, "--threads", 1, "--db", store, *options))

    def spread_afresh(self, workers: int, depth: int, *options: object) -> Run:
        with new_store() as store:
            return self.spread(store, workers, depth, *options)

    def work_side_by_side(self, depth: int) -> float:
        """Processor time with checkpoints over that without. Sharing one core, both meet the same noise."""
        core = str(max(os.sched_getaffinity(0)))
        with new_store() as store:
            commands = [self.checkpointed(store, depth), [self.program, "count", "startpos", depth]]
            with ProcessPoolExecutor(2) as pool:
                started = [pool.submit(run, "taskset", "--cpu-list", core, *words) for words in commands]
                kept, plain = (checked(one.result()) for one in started)
        return kept.processor_seconds / plain.processor_seconds

    def overhead(self, rounds: int) -> Figures:
        depth = 9 - self.smaller
        runs: dict[bool, list[Run]] = {False: [], True: []}
        for turn in range(2 * rounds):
            kept = turn % 4 in (1, 2)
            with new_store() as store:
                options = ["--checkpoint", "--db", store] if kept else []
                runs[kept].append(checked(run(self.program, "count", "startpos", depth, *options)))
        pairs = list(zip(runs[False], runs[True]))
        clock = statistics.median(kept.seconds / plain.seconds for plain, kept in pairs)
        work = statistics.median(self.work_side_by_side(depth) for _ in range(rounds))
        return {"depth": depth, "plain_seconds": [plain.seconds for plain, _ in pairs],
                "checkpointed_seconds": [kept.seconds for _, kept in pairs],
                "overhead_percent": 100 * (clock - 1), "processor_overhead_percent": 100 * (work - 1)}

    def two_against_one(self, rounds: int, depth: int, *options: object) -> Figures:
        pairs = [[self.spread_afresh(count, depth, *options).seconds for count in (1, 2)]
                 for _ in range(rounds)]
        return {"depth": depth, "seconds": pairs,
                "two_against_one": statistics.median(one / two for one, two in pairs)}

    def workers(self, rounds: int) -> Figures:
        depth = 9 - self.smaller
        work = {count: self.spread_afresh(count, depth).processor_seconds for count in (1, 2, 8)}
        return {
            "without_tables": self.two_against_one(rounds, depth - 1, "--hash", 0),
            # As in a really deep count, the table holds only a small part of the positions.
            "with_8_mib_tables": self.two_against_one(rounds, depth, "--hash", 8),
            "with_default_tables": self.two_against_one(rounds, depth),
            "work_against_one_table": {count: seconds / work[1] for count, seconds in work.items()},
        }

    def record(self, _rounds: int) -> Figures:
        depth = 10 - self.smaller
        with new_store() as store:
            kept = self.kill_after(max(15 / 4**self.smaller, 2.5), store, depth)
            if not 0 < kept["finished_units"] < kept["units"]:
                sys.exit(f"the count was not interrupted on the way: {kept}")
            resumed = checked(run(*self.checkpointed(store, depth)))
            audit = run(self.program, "audit", "startpos", depth, "--sample", 40, "--db", store).output
            return {"depth": depth, "nodes": resumed.output["nodes"], "kernel": resumed.output["kernel"],
                    "units": kept["units"], "killed_after_seconds": kept["killed_after"],
                    "seconds_lost": kept["killed_after"] - kept["seconds"],
                    "units_kept": kept["finished_units"],
                    "seconds_to_finish": resumed.seconds, "units_audited": audit["recounted_units"],
                    "longest_unit_thread_seconds": query(store, "SELECT max(seconds) FROM units")[0][0],
                    "store_bytes": store.stat().st_size}

    def cold_seconds(self, fens: list[str], depth: int) -> list[float]:
        return [run(self.program, "count", fen, depth).output["seconds"] for fen in fens]

    def impose_plan(self, store: Path, depth: int, ply: int) -> None:
        run(self.program, "checkpoint", "list", "--db", store)
        query(store, "INSERT INTO plans (fen, depth, ply, units, created_ms) VALUES (?, ?, ?, ?, 0)",
              START_KEY, depth, ply, DISTINCT[ply])

    def units(self, _rounds: int) -> Figures:
        ply, shallowest = max(3, 5 - self.smaller), 7 - self.smaller
        draw = random.Random(1)
        with new_store() as store:  # units of depth 1 take no time, so rank 0 is all that is measured
            self.impose_plan(store, ply + 1, ply)
            rate = DISTINCT[ply] / self.spread(store, 2, ply + 1).output["seconds"]
            fens = draw.sample([fen for (fen,) in query(store, "SELECT fen FROM units")], 60)

        # Deeper units are too slow for a large sample: a few give the growth from one depth to the next.
        cold = self.cold_seconds(fens, shallowest)
        deeper = self.cold_seconds(fens[:8], shallowest + 1)
        typical = min(range(8), key=lambda i: abs(deeper[i] - statistics.mean(deeper)))
        growth = [1.0, sum(deeper) / sum(cold[:8])]
        growth.append(growth[1] * self.cold_seconds([fens[typical]], shallowest + 2)[0] / deeper[typical])

        with new_store() as store:
            self.impose_plan(store, ply + shallowest, ply)
            self.kill_after(max(40 / 4**self.smaller, 2.5), store, ply + shallowest)
            finished = query(store, "SELECT fen, seconds FROM units ORDER BY number")
        warm = finished[len(finished) // 2:]  # the first ones also pay for the table's pages
        warm_seconds = statistics.mean(seconds for _, seconds in warm) / results_file.usable_cores()
        alone = self.cold_seconds([fen for fen, _ in draw.sample(warm, min(30, len(warm)))], shallowest)
        by_depth = {ply + shallowest + i: statistics.mean(cold) * factor for i, factor in enumerate(growth)}
        return {"units": DISTINCT[ply], "coordinator_units_per_second": rate,
                "cold_unit_seconds": by_depth,
                "warm_against_cold": warm_seconds / statistics.mean(alone)}


def main() -> None:
    parts: dict[str, Callable[[Bench, int], Figures]] = {
        "overhead": Bench.overhead, "workers": Bench.workers, "record": Bench.record, "units": Bench.units}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--program", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--rounds", type=int, default=3, help="pairs of counts in each comparison")
    parser.add_argument("--smaller", type=int, default=0, choices=range(4), help="plies fewer, for a trial")
    arguments = parser.parse_args()
    os.environ["HWLOC_COMPONENTS"] = "-gl,-opencl"
    for name in arguments.parts:
        figures = parts[name](Bench(arguments.program.resolve(), arguments.smaller), arguments.rounds)
        print(results_file.write(f"deep-{name}", figures).read_text())


if __name__ == "__main__":
    main()
