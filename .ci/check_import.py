"""Imports a roster through the sandbox, exports it again, and counts what came back.

Usage: check_import.py PROGRAM SYSTEM FILE CHARACTERS LEVELS
"""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SCRIPT = """\
st> /chronicle setup system:{system} role:@Storyteller log:#storytellers
st> /chronicle import file:{name}
st> press Confirm
st> /chronicle export
"""


def main(program: str, system: str, file: str, characters: str, levels: str) -> int:
    with TemporaryDirectory() as name:
        folder = Path(name)
        script = folder / "import.play"
        script.write_text(SCRIPT.format(system=system, name=Path(shutil.copy(file, folder)).name))
        subprocess.run([program, "play", script, "--files", folder / "out"], check=True, stdout=subprocess.DEVNULL)
        with (folder / "out/roster.csv").open(encoding="utf-8-sig", newline="") as export:
            rows = list(csv.DictReader(export))
    held = (cell for row in rows for heading, cell in row.items() if heading.startswith(f"{system.title()} ("))
    found = (len(rows), sum(int(cell or 0) for cell in held))
    print(f"{Path(file).name}: {found[0]} characters holding {found[1]} levels")
    if found != (int(characters), int(levels)):
        print(f"expected {characters} holding {levels}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
