"""Reads and writes the tables' files."""

from collections.abc import Iterable
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "shared/src/places/data"


def write(name: str, lines: Iterable[list[str]]) -> None:
    """Sorted, because a lookup by code is a binary search."""
    text = "".join("\t".join(line) + "\n" for line in sorted(lines))
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


def read(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]
