"""Builds perftd several times in ways that move its code but change none of its work.

The binaries go into FOLDER, for `gate_rates.py --rebuilds FOLDER`. `base` is the ordinary build.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing_support import ROOT

PADDINGS = (16, 96, 1056, 20016)  # bytes of unused code, linked in before all the rest
COMPILER_FLAGS = {"functions-aligned": "-falign-functions=64", "loops-aligned": "-falign-loops=32"}


def build(tree: Path, out: Path, compiler_flags: str = "", linker_flags: str = "") -> None:
    subprocess.run(["cmake", "-S", ROOT, "-B", tree, f"-DCMAKE_C_FLAGS={compiler_flags}",
                    f"-DCMAKE_EXE_LINKER_FLAGS={linker_flags}"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", tree, "--target", "perftd", "--parallel", "2"], check=True,
                   stdout=subprocess.DEVNULL)
    shutil.copy(tree / "bin" / "perftd", out)


def padding_object(folder: Path, size: int) -> Path:
    path = folder / f"padding-{size}.o"
    subprocess.run(["cc", "-x", "c", "-c", "-o", path, "-"], check=True, text=True,
                   input=f'__asm__(".text\\n.space {size}");\n')
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / "build"
        build(tree, folder / "base")
        for size in PADDINGS:
            build(tree, folder / f"moved-{size}-bytes", linker_flags=str(padding_object(Path(scratch), size)))
        for name, flags in COMPILER_FLAGS.items():
            build(tree, folder / name, compiler_flags=flags)


if __name__ == "__main__":
    main()
