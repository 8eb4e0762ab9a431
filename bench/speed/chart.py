#!/usr/bin/env python3
"""Draws docs/speed.svg from the figures that compare.py wrote."""

import sys
from html import escape
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import results_file  # noqa: E402

WIDTH, LABELS, BARS, ROW, TOP = 720, 190, 470, 28, 56
STYLE = """
  text { font: 14px sans-serif; fill: #1f2328 } .note { font-size: 12px; fill: #59636e }
  .page { fill: #fff } .ours { fill: #0969da } .peer { fill: #8c959f }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .note { fill: #9198a1 } .page { fill: #0d1117 } .ours { fill: #4493f8 }
  }
"""


def main() -> None:
    record = results_file.read("speed-usual")
    programs = record["figures"]["programs"]
    means = sorted(((program["geometric_mean"], name) for name, program in programs.items()), reverse=True)
    height = TOP + ROW * len(means) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img">',
        f"<style>{STYLE}</style>",
        f'<rect class="page" width="{WIDTH}" height="{height}"/>',
        '<text x="8" y="22" font-weight="bold">Billions of nodes a second: one thread, no table</text>',
        f'<text class="note" x="8" y="40">Geometric mean, 6 positions; {escape(record["processor"])}</text>',
    ]
    for row, (mean, name) in enumerate(means):
        top, length = TOP + ROW * row, BARS * mean / means[0][0]
        kind = "ours" if name.startswith("perftd") else "peer"
        parts += [
            f'<text x="{LABELS - 8}" y="{top + 15}" text-anchor="end">{escape(name)}</text>',
            f'<rect class="{kind}" x="{LABELS}" y="{top}" width="{length:.1f}" height="20"/>',
            f'<text x="{LABELS + length + 6:.1f}" y="{top + 15}">{mean:.{1 if mean >= 1 else 2}f}</text>',
        ]
    (results_file.ROOT / "docs" / "speed.svg").write_text("\n".join(parts) + "\n</svg>\n")


if __name__ == "__main__":
    main()
