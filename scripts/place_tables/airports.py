"""Makes airports.tsv."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from . import corrections, geonames, known_names, opentraveldata
from .opentraveldata import Row
from .size import Facts, rank, size
from .spelling import folded, name_list, script

CURRENT_CODE = corrections.RENAMED | corrections.REPLACED
# Smaller airports are seldom asked for in another language, and their names would double the table.
SIZE_FOR_TRANSLATIONS = 10
SAME_CITY_KM = 50
AIRPORT_WORD = re.compile(r"Airport|Field|Base|Aero|Airfield")


@dataclass(frozen=True)
class Airport:
    code: str
    country: str
    region: str
    city: str
    size: int
    source: Row


def largest_first(airports: Iterable[Airport]) -> list[Airport]:
    return sorted(airports, key=lambda airport: (-airport.size, -rank(airport.source), airport.code))


def find(routes: Iterable[tuple[str, str]], facts: dict[str, Facts]) -> dict[str, Airport]:
    """Every airport that has a route or a rank, by its current code."""
    open_routes = (pair for pair in routes if corrections.REPLACED.keys().isdisjoint(pair))
    destinations = Counter(code for pair in open_routes for code in pair)
    airports = {}
    for row in opentraveldata.current_rows("A"):
        code = row["iata_code"]
        if code not in CURRENT_CODE and (destinations[code] or rank(row) or code in CURRENT_CODE.values()):
            airports[code] = Airport(
                code=code,
                country=row["country_code"],
                region=opentraveldata.region(row),
                city=corrections.CITY_OF.get(code) or row["city_code_list"].split(",")[0],
                size=size(row, destinations[code], facts.get(code, {})),
                source=row,
            )
    return airports


def former_and_short_names(airport: Airport) -> list[str]:
    """Leaves out bare names of towns, which would shadow them."""
    rows = [airport.source, *opentraveldata.former_airports().get(airport.code, [])]
    found = [name for row in rows if is_near(row, airport.source) for name in names_in(row)]
    return [name for name in found if AIRPORT_WORD.search(name) or folded(name) not in geonames.own_names()]


def is_near(one: Row, other: Row) -> bool:
    """A code may once have belonged to an airport somewhere else."""
    return opentraveldata.position(one).km_to(opentraveldata.position(other)) < SAME_CITY_KM


def names_in(row: Row) -> list[str]:
    return [row["name"], *opentraveldata.former_and_short_names(row)]


def names(airport: Airport, facts: Facts) -> list[str]:
    others = opentraveldata.translations(airport.source)
    if airport.size < SIZE_FOR_TRANSLATIONS:
        others = [name for name in others if script(name) == "LATIN" and "Airport" in name]
    if airport.size and facts.get("country_code") == airport.country:
        others.insert(0, facts["airport"])
    if airport.size:
        others += former_and_short_names(airport) + opentraveldata.chinese_names(airport.source)
    return name_list([*known_names.AIRPORTS.get(airport.code, []), airport.source["name"]], others)


def line(airport: Airport, facts: Facts) -> list[str]:
    zone = airport.source["timezone"]
    return [
        airport.code,
        "|".join(names(airport, facts)),
        airport.country,
        airport.region,
        *opentraveldata.position(airport.source).columns(),
        airport.city,
        str(airport.size),
        corrections.TIMETABLE_ZONES.get(zone, zone),
        " ".join(sorted(other for other, current in CURRENT_CODE.items() if current == airport.code)),
    ]
