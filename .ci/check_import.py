"""Checks imports of outside files through the sandbox.

Usage: check_import.py PROGRAM SAMPLES
"""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

IMPORT = """\
st> /chronicle setup system:{system} role:@Storyteller log:#storytellers
st> /chronicle import file:{name}
st> press Confirm
"""


def exported(program: str, system: str, file: Path, lines: str, name: str) -> bytes:
    """Imports the file, plays the lines, and returns the attachment of this name."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(file, folder)
        script = folder / "import.play"
        script.write_text(IMPORT.format(system=system, name=file.name) + lines)
        command = [program, "play", str(script), "--files", str(folder / "out")]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return (folder / "out" / name).read_bytes()


def roster(program: str, system: str, file: Path) -> list[dict[str, str]]:
    text = exported(program, system, file, "st> /chronicle export\n", "roster.csv")
    return list(csv.DictReader(text.decode("utf-8-sig").splitlines()))


def counted(program: str, system: str, file: Path) -> tuple[int, int]:
    """How many characters the file brings, and how many levels."""
    rows = roster(program, system, file)
    prefix = f"{system.title()} ("
    held = (cell for row in rows for heading, cell in row.items() if heading.startswith(prefix))
    return len(rows), sum(int(cell or 0) for cell in held)


def changed_lines(program: str, file: Path, edit: str) -> list[tuple[bytes, bytes]]:
    """The lines of a Grapevine file that come back different after an edit."""
    lines = f"{edit}st> /chronicle export what:grapevine file:{file.name}\n"
    after = exported(program, "influence", file, lines, file.name)
    pairs = zip(file.read_bytes().split(b"\n"), after.split(b"\n"), strict=True)
    return [(old.strip(), new.strip()) for old, new in pairs if old != new]


def main(program: str, folder: str) -> int:
    samples = Path(folder)
    library = samples / "vampires_camarilla.gex"
    holder = next(row for row in roster(program, "influence", library) if row["Influence (Church)"] == "7")
    edit = f'st> /st set character:"{holder["Name"]}" field:Church value:6\n'
    church = (b'<trait name="Church" val="7"/>', b'<trait name="Church" val="6"/>')
    twins = [roster(program, "influence", samples / f"five_{form}.gex") for form in ("binary", "xml")]
    checks: list[tuple[str, object, object]] = [
        ("Grapevine XML", counted(program, "influence", library), (50, 456)),
        ("An Allies roster", counted(program, "allies", samples / "allies_roster.csv"), (5, 18)),
        ("Grapevine binary", len(roster(program, "influence", samples / "binary_form.gex")), 3),
        ("Binary and XML twins", (len(twins[0]), twins[0]), (5, twins[1])),
        ("The way back, unchanged", changed_lines(program, library, ""), []),
        ("The way back, one level", changed_lines(program, library, edit), [church]),
    ]
    for name, found, expected in checks:
        print(f"{name}: right" if found == expected else f"{name}: {found}, expected {expected}")
    return int(any(found != expected for _, found, expected in checks))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
