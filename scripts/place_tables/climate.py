"""Makes climate.tsv, from the package world-temperature-data."""

import csv
from collections.abc import Iterator
from importlib.resources import files

from .position import Position

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def lines() -> Iterator[list[str]]:
    with (files("world_temperature_data") / "world-temperature.csv").open(encoding="utf-8") as source:
        for row in csv.DictReader(source):
            position = Position(float(row["lat"]), float(row["lon"]))
            yield [row["city"], row["country_iso2"], *position.columns(), *(row[f"{month}_c"] for month in MONTHS)]
