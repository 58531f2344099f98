#!/usr/bin/env python3
"""Writes the route and airline tables in shared/src/places/data. Run it after make_places.py.

    git clone https://github.com/vradarserver/standing-data
    git clone https://github.com/opentraveldata/opentraveldata
    python3 scripts/make_routes.py standing-data opentraveldata

Without the second checkout it writes only the routes. The README beside the tables credits both sources.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from place_tables import standing_data, table
from place_tables.corrections import CLOSED_COUNTRIES
from place_tables.standing_data import AIRLINE_CODE

# With fewer call signs, an airline has often closed and its code has passed to another.
FEWEST_FOR_A_NAME = 5


def open_airports() -> set[str]:
    return {
        code
        for code, _names, country, *_, size, _zone, _other_codes in table.read("airports.tsv")
        if country not in CLOSED_COUNTRIES and int(size) > 0
    }


def route_lines(checkout: Path) -> Iterator[list[str]]:
    known = open_airports()
    entries = defaultdict(list)
    for (one, other), count in sorted(standing_data.routes(checkout).items()):
        if one in known and other in known:
            entries[one].append(f"{other}:{count}")
    for code, others in entries.items():
        yield [code, " ".join(others)]


def scheduled_airline_names(opentraveldata: Path) -> dict[str, str]:
    names = {}
    with (opentraveldata / "opentraveldata/optd_airlines.csv").open(encoding="utf-8", newline="") as source:
        for row in csv.DictReader(source, delimiter="^", quoting=csv.QUOTE_NONE):
            is_current = not row["env_id"] and not row["validity_to"]
            # Railways, booking systems and freight airlines have a type.
            if is_current and row["flt_freq"] and not row["type"] and AIRLINE_CODE.fullmatch(row["2char_code"]):
                names[row["2char_code"]] = row["name"]
    return names


def airline_lines(checkout: Path, fallback: dict[str, str]) -> Iterator[list[str]]:
    names = dict(fallback)
    airlines = standing_data.airlines(checkout)
    counts = Counter(call_sign["AirlineCode"] for call_sign in standing_data.call_signs(checkout))
    # Where airlines share a code, the busiest is written last.
    for code, count in reversed(counts.most_common()):
        if count >= FEWEST_FOR_A_NAME:
            names[airlines[code]["IATA"]] = airlines[code]["Name"]
    for code, name in names.items():
        yield [code, name.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("standing_data", type=Path)
    parser.add_argument("opentraveldata", type=Path, nargs="?")
    paths = parser.parse_args()

    table.write("routes.tsv", route_lines(paths.standing_data))
    if paths.opentraveldata:
        table.write("airlines.tsv", airline_lines(paths.standing_data, scheduled_airline_names(paths.opentraveldata)))


if __name__ == "__main__":
    main()
