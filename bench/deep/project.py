"""Projects depths 12 to 14 on many machines, from the results of measure.py, into docs/deep-counts.md."""

import argparse
import math
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

MACHINES = (10, 100, 1000)
MARKED = re.compile(r"(<!-- projection -->\n).*?(<!-- end of projection -->)", re.DOTALL)


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{float(f'{seconds / length:.2g}'):g} {unit}"
    return f"{seconds:.0f} s"


def projection() -> str:
    record = results_file.read("deep-units")
    measured = record["figures"]
    work = results_file.read("deep-workers")["figures"]["work_against_one_table"]
    most = max(work, key=int)
    loss_per_doubling = max(1.0, work[most] ** (1 / math.log2(int(most))))
    coordinator_seconds = measured["units"] / measured["coordinator_units_per_second"]

    def cell(unit_seconds: float, machines: int) -> str:
        cold = measured["units"] * unit_seconds / machines
        warm = cold * min(1.0, measured["warm_against_cold"] * loss_per_doubling ** math.log2(machines))
        likely, at_worst = (duration(max(seconds, coordinator_seconds)) for seconds in (warm, cold))
        return likely if likely == at_worst else f"{likely} ({at_worst})"

    rows = [["depth", "one unit, alone", *(f"{count:,} machines" for count in MACHINES)],
            ["---"] * (2 + len(MACHINES))]
    rows += [[depth, f"{seconds:.3g} s", *(cell(seconds, count) for count in MACHINES)]
             for depth, seconds in measured["cold_unit_seconds"].items()]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + (
        f"\nA machine here is {record['cores']} cores of an {record['processor']}. "
        f"There are {measured['units']:,} units. "
        f"A warm table cuts a unit's\ntime to {measured['warm_against_cold']:.0%}; "
        f"each doubling of the tables adds {loss_per_doubling - 1:.0%} to the work; "
        f"rank 0 stores {measured['coordinator_units_per_second']:,.0f} units a second.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page", type=Path, default=results_file.ROOT / "docs" / "deep-counts.md")
    page = parser.parse_args().page
    table = projection()
    text, replaced = MARKED.subn(lambda marks: marks[1] + table + marks[2], page.read_text())
    if not replaced:
        sys.exit(f"{page} has no place marked for the projection")
    page.write_text(text)
    print(table)


if __name__ == "__main__":
    main()
