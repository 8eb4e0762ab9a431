"""Times verify --engine on shallow positions against the engine alone; writes results/engine-overhead.json.

Alone, the engine reads all its commands from a file and writes to a file. Both times are of whole runs,
with start-up, and perftd's includes probing the engine and recording the run.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

TARGET = 1.2


def shallow_positions(program: Path, count: int) -> list[str]:
    text = subprocess.check_output([str(program), "suite", "generate", "--random", str(count), "--depth", "1",
                                    "--counts-only"], text=True)
    return [line.split(";")[0].strip() for line in text.splitlines() if ";" in line and line[0] != "#"]


def time_alone(engine: str, commands: Path, answers: Path) -> float:
    with commands.open() as source, answers.open("w") as sink:
        began = time.perf_counter()
        subprocess.run([engine], stdin=source, stdout=sink, check=True)
        return time.perf_counter() - began


def time_verify(program: Path, engine: str, suite: Path, processes: int, count: int) -> float:
    store = suite.with_suffix(".db")
    store.unlink(missing_ok=True)
    began = time.perf_counter()
    output = subprocess.check_output([str(program), "verify", str(suite), "--json", "--db", str(store),
                                      "--engine", engine, "--threads", str(processes)], text=True)
    seconds = time.perf_counter() - began
    if json.loads(output)["passed"] != count:
        sys.exit(f"verify did not pass all {count} counts: {output}")
    return seconds


def measure(options: argparse.Namespace, folder: Path, fens: list[str], depth: int) -> dict[str, float]:
    commands, answers, suite = folder / "commands", folder / "answers", folder / "suite.epd"
    commands.write_text("".join(f"position fen {fen}\ngo perft {depth}\n" for fen in fens))
    time_alone(options.engine, commands, answers)
    counts = re.findall(r"Nodes searched: (\d+)", answers.read_text())
    suite.write_text("".join(f"{fen} ;D{depth} {nodes}\n" for fen, nodes in zip(fens, counts, strict=True)))
    rounds = [(time_alone(options.engine, commands, answers),
               time_verify(options.program, options.engine, suite, 1, len(fens)),
               time_verify(options.program, options.engine, suite, results_file.usable_cores(), len(fens)))
              for _ in range(options.rounds)]
    alone, one, default = (statistics.median(column) for column in zip(*rounds))
    print(f"depth {depth}: alone {alone:.2f} s; one process {one / alone:.2f}x; all {default / alone:.2f}x")
    return {"depth": depth, "engine_seconds": alone, "one_process_ratio": one / alone,
            "default_ratio": default / alone}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=results_file.DEFAULT_PROGRAM)
    parser.add_argument("--engine", default=shutil.which("stockfish") or "/usr/games/stockfish")
    parser.add_argument("--positions", type=int, default=10000)
    parser.add_argument("--depths", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    fens = shallow_positions(options.program, options.positions)
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(options, Path(folder), fens, depth) for depth in options.depths]
    results_file.write("engine-overhead", {"engine": Path(options.engine).name, "positions": len(fens),
                                           "target_ratio": TARGET, "depths": rows})
    return 0 if all(row["default_ratio"] <= TARGET for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
