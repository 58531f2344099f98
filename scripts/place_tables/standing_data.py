"""Reads a checkout of vradarserver/standing-data, the source of routes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from .corrections import RENAMED

Row = dict[str, str]

# A lone call sign is usually a diversion or a charter.
FEWEST_CALL_SIGNS = 2
CARGO_NAME = re.compile(r"cargo|freight|\bDHL\b", re.IGNORECASE)
# Freight airlines whose names do not say so, by ICAO code.
CARGO_AIRLINES = {"BCS", "BOX", "FDX", "GTI", "UPS"}
AIRLINE_CODE = re.compile(r"[A-Z0-9]{2}")


def read_folder(folder: Path) -> Iterator[Row]:
    files = sorted((folder / "schema-01").rglob("*.csv"))
    if not files:
        raise SystemExit(f"{folder} has no tables. Is it in a checkout of standing-data?")
    for file in files:
        with file.open(encoding="utf-8-sig", newline="") as source:
            yield from csv.DictReader(source)


def sells_seats(airline: Row) -> bool:
    is_cargo = airline["Code"] in CARGO_AIRLINES or CARGO_NAME.search(airline["Name"])
    return bool(AIRLINE_CODE.fullmatch(airline["IATA"])) and not is_cargo


def airlines(checkout: Path) -> dict[str, Row]:
    return {row["Code"]: row for row in read_folder(checkout / "airlines") if sells_seats(row)}


def call_signs(checkout: Path) -> list[Row]:
    passenger_airlines = airlines(checkout)
    return [row for row in read_folder(checkout / "routes") if row["AirlineCode"] in passenger_airlines]


def routes(checkout: Path) -> dict[tuple[str, str], int]:
    """The number of call signs on each pair of airports, both ways. The code that sorts first is first."""
    codes = {row["Code"]: RENAMED.get(row["IATA"], row["IATA"]) for row in read_folder(checkout / "airports")}
    counts: Counter[tuple[str, str]] = Counter()
    for call_sign in call_signs(checkout):
        for one, other in pairwise(codes.get(stop) for stop in call_sign["AirportCodes"].split("-")):
            if one and other and one != other:
                counts[min(one, other), max(one, other)] += 1
    return {pair: count for pair, count in counts.items() if count >= FEWEST_CALL_SIGNS}
