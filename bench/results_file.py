"""Writes a benchmark's figures to results/NAME.json, with the processor, the command and the date.

A script in a folder under bench/ imports this as:

    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    import results_file  # noqa: E402

PERFTD_RESULTS names another folder, for trial runs.
"""

import datetime
import json
import os
import platform
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DEFAULT_PROGRAM = ROOT / "build" / "bin" / "perftd"
SIGNIFICANT_DIGITS = 5

# Two or more parts after a leading slash; not the tail of a URL, a FEN or "nodes/s".
ABSOLUTE_PATH = re.compile(r"""(?<![^\s='"])(?:/[^\s/'"]+){2,}""")


def path_of(name: str) -> Path:
    return Path(os.environ.get("PERFTD_RESULTS") or ROOT / "results") / f"{name}.json"


def processor() -> str:
    try:
        found = re.search(r"^model name\s*:\s*(.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    except OSError:
        found = None
    return found.group(1) if found else platform.processor() or platform.machine()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def without_local_paths(text: str) -> str:
    """Makes paths in the checkout relative, and cuts other paths down to their file's name."""
    def shorten(match: re.Match[str]) -> str:
        path = Path(match.group())
        if path.is_relative_to(ROOT):
            return str(path.relative_to(ROOT))
        return path.name if path.parents[-2].is_dir() else match.group()

    return ABSOLUTE_PATH.sub(shorten, text)


def tidy(value: object) -> object:
    if isinstance(value, float):
        return float(f"{value:.{SIGNIFICANT_DIGITS}g}")
    if isinstance(value, (str, Path)):
        return without_local_paths(str(value))
    if isinstance(value, Mapping):
        return {without_local_paths(str(key)): tidy(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [tidy(item) for item in value]
    return value


def write(name: str, figures: Mapping[str, object]) -> Path:
    """Floats keep five significant digits. Give node counts as strings."""
    words = ["python3", str(Path(sys.argv[0]).resolve()), *sys.argv[1:]]
    record = {
        "command": shlex.join(without_local_paths(word) for word in words),
        "date": datetime.datetime.now(datetime.timezone.utc).date().isoformat(),
        "processor": processor(),
        "cores": usable_cores(),
        "system": f"{platform.system()} {platform.machine()}",
        "figures": tidy(figures),
    }
    path = path_of(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record, indent=2, allow_nan=False) + "\n")
    return path


def read(name: str) -> dict[str, Any]:
    """The whole record; the figures are under "figures"."""
    record: dict[str, Any] = json.loads(path_of(name).read_text())
    return record
