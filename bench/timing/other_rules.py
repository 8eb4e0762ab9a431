"""Two common rules for a regression, applied to a gate's samples. A block stands for one repetition."""

import csv
import math
import statistics
from collections import defaultdict
from pathlib import Path


def repetitions(samples: Path, measure: str) -> tuple[list[float], list[float]]:
    base: dict[str, float] = defaultdict(float)
    head: dict[str, float] = defaultdict(float)
    with samples.open() as file:
        for row in csv.DictReader(file):
            base[row["block"]] += float(row[f"base_{measure}"])
            head[row["block"]] += float(row[f"head_{measure}"])
    return list(base.values()), list(head.values())


def mann_whitney_p(first: list[float], second: list[float]) -> float:
    """Two-sided, by the normal approximation with continuity correction, as SciPy does past eight values."""
    pairs = len(first) * len(second)
    wins = sum((one > other) + (one == other) / 2 for one in first for other in second)
    deviation = math.sqrt(pairs * (len(first) + len(second) + 1) / 12)
    return min(1.0, 2 * statistics.NormalDist().cdf(-(abs(wins - pairs / 2) - 0.5) / deviation))


def compare_py_objects(base: list[float], head: list[float]) -> bool:
    """Google Benchmark's compare.py: the U test is significant at 0.05, and head's mean is the larger."""
    return mann_whitney_p(base, head) < 0.05 and statistics.mean(head) > statistics.mean(base)


def plain_threshold_objects(base: list[float], head: list[float]) -> bool:
    return statistics.mean(head) > 1.03 * statistics.mean(base)


def objections(samples: Path) -> dict[str, bool]:
    """Each rule on wall times, as those tools would see them, and on the gate's corrected times."""
    wall, corrected = repetitions(samples, "wall_seconds"), repetitions(samples, "seconds")
    return {"compare.py": compare_py_objects(*wall),
            "plain 3%": plain_threshold_objects(*wall),
            "compare.py, corrected times": compare_py_objects(*corrected),
            "plain 3%, corrected times": plain_threshold_objects(*corrected)}
