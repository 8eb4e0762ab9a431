"""How often `history` finds a change in seeded, made-up series: flat ones, and ones with a 3% step.

Each series has 100 builds. One timing in twenty is also slowed by up to 30%. The step comes at a build from
20 to 80, and counts as found if a slowdown is named within three builds of it. No clock is read.
"""

import json
import math
import random
import tempfile
from pathlib import Path
from typing import Any

import timing_support

BUILDS, STEP, REACH = 100, 1.03, 3

# Name: the deviation of a timing's logarithm, and how much of it carries over to the next build.
NOISES = {"0.5%": (0.005, 0.0), "1%": (0.01, 0.0), "2%": (0.02, 0.0), "3%": (0.03, 0.0),
          "1%, drifting": (0.01, 0.5)}


def make_series(generator: random.Random, deviation: float, carry: float, step_at: int) -> list[float]:
    series = []
    noise = generator.gauss(0, deviation)
    for build in range(BUILDS):
        noise = carry * noise + generator.gauss(0, deviation * math.sqrt(1 - carry * carry))
        spike = 1 + generator.uniform(0, 0.3) if generator.random() < 0.05 else 1
        series.append(math.exp(noise) * spike * (STEP if build >= step_at else 1))
    return series


def find_changes(perftd: Path, all_series: list[list[float]]) -> list[list[dict[str, Any]]]:
    with tempfile.TemporaryDirectory() as folder:
        store, file = Path(folder) / "store.db", Path(folder) / "times.json"
        for build in range(BUILDS):
            rows = [{"command": str(i), "times": [series[build]]} for i, series in enumerate(all_series)]
            file.write_text(json.dumps({"results": rows}))
            timing_support.run_json(perftd, store, "history", "import", file, "--build", str(build))
        listed = timing_support.run_json(perftd, store, "history", "--last", "1")["series"]
    assert [series["name"] for series in listed] == [str(i) for i in range(len(all_series))]
    return [series["changes"] for series in listed]


def measure(perftd: Path, count: int, deviation: float, carry: float, seed: int) -> dict[str, float]:
    generator = random.Random(seed)
    steps = [generator.randint(20, 80) for _ in range(count)]
    changes = find_changes(
        perftd, [make_series(generator, deviation, carry, at) for at in steps + [BUILDS] * count])
    misses = [min((abs(int(change["build"]) - at) for change in found if change["ratio"] > 1), default=BUILDS)
              for at, found in zip(steps, changes)]
    return {
        "flat_with_a_change_percent": 100 * sum(bool(found) for found in changes[count:]) / count,
        "steps_found_percent": 100 * sum(miss <= REACH for miss in misses) / count,
        "steps_at_the_very_build_percent": 100 * misses.count(0) / count,
        "steps_found_anywhere_percent": 100 * sum(miss < BUILDS for miss in misses) / count,
    }


def main() -> None:
    parser = timing_support.parser(__doc__)
    parser.add_argument("--series", type=int, default=500, help="of each kind, for each noise")
    options = parser.parse_args()
    rates = {name: measure(options.perftd, options.series, deviation, carry, seed)
             for seed, (name, (deviation, carry)) in enumerate(NOISES.items())}
    timing_support.publish("change-points", {"series_of_each_kind": options.series, "by_noise": rates})


if __name__ == "__main__":
    main()
