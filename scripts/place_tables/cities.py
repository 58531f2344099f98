"""Makes cities.tsv: the places that have flights of their own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from . import corrections, geonames, known_names, opentraveldata
from .airports import Airport, largest_first
from .opentraveldata import Row, population
from .position import Position
from .spelling import MORE_CITY_LANGUAGES, folded, name_list, script

# A village with an airstrip gets no Latin-script translations, so that they cannot shadow a city's name.
SIZE_FOR_TRANSLATIONS = 3
POPULATION_FOR_TRANSLATIONS = 40_000
QUALIFIER = re.compile(r"[ -](de|del|della|di|do|da|dos|das|la|le|les|en|sur|am|an|im|upon|on)[ -].+| Terme$| \(.+")
# Words that name no place without their qualifier.
TOO_GENERAL = re.compile(
    r"Ciudad|Puerto|Porto|Port|Playa|Isla|Ilha|Villa|Vila|Valle|Campo|Barra|Cruzeiro|Punta|Ponta|Fort|Lago|Base|Bahía"
    r"|Santa|Saint|Paso|Boca|Cabo|Lac|Fond|Prairie|Portage|Juiz|Tierra|.{1,3}"
)
SAME_PLACE_KM = 30


@dataclass(frozen=True)
class City:
    code: str
    names: list[str]
    centre: Row
    airports: list[Airport]


def short_forms(names: list[str]) -> list[str]:
    """Brive for Brive-la-Gaillarde, Jerez for Jerez de la Frontera."""
    return [short for name in names if (short := QUALIFIER.sub("", name)) != name and not TOO_GENERAL.fullmatch(short)]


@cache
def towns_by_name() -> dict[str, list[geonames.Town]]:
    found = defaultdict(list)
    for town in geonames.towns().values():
        for name in {folded(name) for name in (town["name"], *town["alternatenames"]) if script(name) == "LATIN"}:
            found[name].append(town)
    return found


def same_towns(names: list[str], near: Position) -> list[geonames.Town]:
    """The same place in GeoNames, for a city whose row points to no town there."""
    towns = (town for name in names for town in towns_by_name().get(folded(name), []))
    return [town for town in towns if near.km_to(geonames.position(town)) < SAME_PLACE_KM]


def names(code: str, rows: list[Row], airports: list[Airport]) -> list[str]:
    own = [airport.source for airport in airports if airport.source["city_code_list"].split(",")[0] == code]
    stated = own[0]["city_name_list"].split("=") if own else []
    towns = [row for row in rows if "A" not in row["location_type"]]
    certain = [*known_names.CITIES.get(code, []), *stated[:1], *(row["name"] for row in towns), *stated]
    certain += known_names.CITIES_IN_OTHER_SCRIPTS.get(code, [])
    others = [name for row in towns for name in opentraveldata.translations(row, MORE_CITY_LANGUAGES)]
    if airports[0].size < SIZE_FOR_TRANSLATIONS and sum(map(population, towns)) < POPULATION_FOR_TRANSLATIONS:
        others = [name for name in others if script(name) != "LATIN"]
    for row in towns:
        if town := geonames.towns().get(row["geoname_id"]):
            others += [town["name"], *geonames.all_names_in_other_scripts(town)]
    if not any(row["geoname_id"] in geonames.towns() for row in towns):
        # With no row for its town, a city has its airport's name, which mostly starts with the town's.
        sought = certain if towns else [*certain, *(name.split()[0] for name in certain if name)]
        for town in same_towns(sought, opentraveldata.position([*towns, airports[0].source][0]))[:1]:
            others += geonames.all_names_in_other_scripts(town)
    return name_list(certain, others + short_forms(certain))


def find(airports: dict[str, Airport]) -> Iterator[City]:
    rows: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(opentraveldata.current_rows("C"), key=population, reverse=True):
        rows[row["iata_code"]].append(row)
    # Siem Reap keeps its old city code here, which the source has dropped.
    rows["REP"] = rows.pop("SAI")

    served = [airport for airport in largest_first(airports.values()) if airport.size]
    members = {code: [airports[member] for member in group] for code, group in corrections.MEMBERS.items()}
    for airport in served:
        members.setdefault(airport.city, [airport])
    # A town such as Newark, whose airport counts as another city's.
    for airport in served:
        if rows[airport.code]:
            members.setdefault(airport.code, [airport])

    for code, group in members.items():
        if city_names := names(code, rows[code], group):
            namesakes = [row for row in rows[code] if row["name"] == city_names[0]]
            yield City(code, city_names, [*namesakes, *rows[code], group[0].source][0], group)


def line(city: City) -> list[str]:
    town = geonames.towns().get(city.centre["geoname_id"])
    return [
        city.code,
        "|".join(city.names),
        city.centre["country_code"],
        opentraveldata.region(city.centre),
        *opentraveldata.position(city.centre).columns(),
        " ".join(airport.code for airport in city.airports),
        str(town["population"] if town else population(city.centre)),
    ]
