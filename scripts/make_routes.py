#!/usr/bin/env python3
"""Writes the route and airline tables in shared/src/places/data. Run it after make_places.py.

    git clone https://github.com/vradarserver/standing-data
    git clone https://github.com/opentraveldata/opentraveldata
    python3 scripts/make_routes.py standing-data opentraveldata

Without the second checkout it writes only the routes. The README beside the tables credits both sources.
"""

import argparse
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

Row = dict[str, str]

OUT = Path(__file__).resolve().parent.parent / "shared/src/places/data"
# The source is a history, so it still has the routes of countries whose airspace is closed to airlines.
CLOSED_COUNTRIES = {"UA"}
# A lone call sign is usually a diversion or a charter.
FEWEST_CALL_SIGNS = 2
# With fewer call signs, an airline has often closed and its code has passed to another.
FEWEST_FOR_A_NAME = 5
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


def write(name: str, lines: Iterable[str]) -> None:
    """Sorted, because a lookup is a binary search."""
    (OUT / name).write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")


def sells_seats(airline: Row) -> bool:
    is_cargo = airline["Code"] in CARGO_AIRLINES or CARGO_NAME.search(airline["Name"])
    return bool(AIRLINE_CODE.fullmatch(airline["IATA"])) and not is_cargo


def open_airports() -> set[str]:
    codes = set()
    for line in (OUT / "airports.tsv").read_text(encoding="utf-8").splitlines():
        code, _names, country, *_ = line.split("\t")
        if country not in CLOSED_COUNTRIES:
            codes.add(code)
    return codes


def route_lines(call_signs: list[Row], airports: Iterable[Row]) -> Iterator[str]:
    known = open_airports()
    iata_codes = {airport["Code"]: airport["IATA"] for airport in airports if airport["IATA"] in known}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for call_sign in call_signs:
        stops = [iata_codes.get(stop) for stop in call_sign["AirportCodes"].split("-")]
        for one, other in pairwise(stops):
            if one and other and one != other:
                counts[min(one, other)][max(one, other)] += 1
    for code, others in counts.items():
        entries = [f"{other}:{count}" for other, count in sorted(others.items()) if count >= FEWEST_CALL_SIGNS]
        if entries:
            yield f"{code}\t{' '.join(entries)}"


def scheduled_airline_names(opentraveldata: Path) -> dict[str, str]:
    names = {}
    with (opentraveldata / "opentraveldata/optd_airlines.csv").open(encoding="utf-8", newline="") as source:
        for row in csv.DictReader(source, delimiter="^", quoting=csv.QUOTE_NONE):
            is_current = not row["env_id"] and not row["validity_to"]
            # Railways, booking systems and freight airlines have a type.
            if is_current and row["flt_freq"] and not row["type"] and AIRLINE_CODE.fullmatch(row["2char_code"]):
                names[row["2char_code"]] = row["name"]
    return names


def airline_lines(call_signs: list[Row], airlines: dict[str, Row], fallback: dict[str, str]) -> Iterator[str]:
    names = dict(fallback)
    counts = Counter(call_sign["AirlineCode"] for call_sign in call_signs)
    # Where airlines share a code, the busiest is written last.
    for code, count in reversed(counts.most_common()):
        if count >= FEWEST_FOR_A_NAME:
            names[airlines[code]["IATA"]] = airlines[code]["Name"]
    for code, name in names.items():
        yield f"{code}\t{name.strip()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("standing_data", type=Path)
    parser.add_argument("opentraveldata", type=Path, nargs="?")
    paths = parser.parse_args()

    airlines = {row["Code"]: row for row in read_folder(paths.standing_data / "airlines") if sells_seats(row)}
    call_signs = [row for row in read_folder(paths.standing_data / "routes") if row["AirlineCode"] in airlines]
    write("routes.tsv", route_lines(call_signs, read_folder(paths.standing_data / "airports")))
    if paths.opentraveldata:
        write("airlines.tsv", airline_lines(call_signs, airlines, scheduled_airline_names(paths.opentraveldata)))


if __name__ == "__main__":
    main()
