"""What the benchmarks of timing share: running perftd on a private store."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

ROOT = results_file.ROOT


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description,
                                   formatter_class=argparse.RawDescriptionHelpFormatter)
    made.add_argument("--perftd", type=Path, default=results_file.DEFAULT_PROGRAM, help="the program")
    return made


def run_json(perftd: Path, store: Path, *words: str | Path) -> dict[str, Any]:
    """A verdict is an answer; an error is not."""
    done = subprocess.run([perftd, *words, "--db", store, "--json"], capture_output=True, text=True)
    answer: dict[str, Any] = json.loads(done.stdout) if done.stdout else {"error": done.stderr}
    if "error" in answer:
        sys.exit(f"perftd {words[0]}: {answer['error']}")
    return answer


def earlier_figures(name: str) -> dict[str, Any]:
    """Empty unless they come from this kind of processor."""
    record = results_file.read(name) if results_file.path_of(name).exists() else {}
    return dict(record["figures"]) if record.get("processor") == results_file.processor() else {}


def publish(name: str, figures: dict[str, Any]) -> None:
    print("wrote", results_file.write(name, figures))
