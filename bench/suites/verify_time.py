#!/usr/bin/env python3
"""Times `perftd verify` with the defaults and a new store: on the shipped suites, and on each file given."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402


def measure(program: Path, *suites: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        printed = subprocess.check_output([program, "verify", *suites, "--json", "--db", f"{folder}/new.db"])
        seconds = time.perf_counter() - started
    report = json.loads(printed)
    return {key: report[key] for key in ("passed", "skipped", "nodes", "kernel")} | {"seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--perftd", type=Path, default=results_file.DEFAULT_PROGRAM)
    options = parser.parse_args()
    figures = {"shipped": measure(options.perftd)}
    figures |= {file.name: measure(options.perftd, file) for file in options.files}
    print(results_file.write("verify-time", figures).read_text())


if __name__ == "__main__":
    main()
