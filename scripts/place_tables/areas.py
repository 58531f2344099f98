"""Makes areas.tsv: countries, states and world regions, with their airports."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from . import cldr, corrections, geonames, known_names, opentraveldata
from .airports import Airport, largest_first
from .geonames import Town
from .position import Position
from .spelling import folded
from .states import StateNames

MOST_AIRPORTS = 60
# For a state with no airport: how many stand in, their least size, and how much farther than the nearest they may be.
MOST_NEAREST = 3
SIZE_FOR_REAL_SERVICE = 8
DETOUR_KM = 60
BORDER_KM = 100
# Elsewhere, a state with no airport is left out if a town has its name, so that it cannot shadow the town.
COUNTRIES_WITH_EVERY_STATE = {"US", "CA", "AU", "IN", "MX", "BR", "DE", "CN"}


def line(kind: str, names: list[str], country: str, airports: list[Airport]) -> list[str]:
    codes = [airport.code for airport in largest_first(airports)]
    return [kind, "|".join(names), country, " ".join(codes[:MOST_AIRPORTS])]


def nearest(towns: list[Town], served: list[Airport]) -> list[Airport]:
    """The airports nearest to where the towns' people live. One abroad counts as farther away."""
    weights = [town["population"] + 1 for town in towns]
    centre = Position(
        fmean([town["latitude"] for town in towns], weights), fmean([town["longitude"] for town in towns], weights)
    )
    country = towns[0]["countrycode"]

    def km(airport: Airport) -> float:
        return centre.km_to(opentraveldata.position(airport.source)) + BORDER_KM * (airport.country != country)

    closed = corrections.CLOSED_COUNTRIES - {country}
    usable = (airport for airport in served if airport.size >= SIZE_FOR_REAL_SERVICE and airport.country not in closed)
    found = sorted(usable, key=km)[:MOST_NEAREST]
    return [airport for airport in found if km(airport) <= km(found[0]) + DETOUR_KM]


def towns_by_state() -> dict[tuple[str, str], list[Town]]:
    found = defaultdict(list)
    for town in geonames.towns().values():
        if region := opentraveldata.regions().get((town["countrycode"], town["admin1code"])):
            found[town["countrycode"], region].append(town)
    return found


def irish_counties(served: list[Airport]) -> Iterator[list[str]]:
    towns = {town["name"]: town for town in geonames.towns().values() if town["countrycode"] == "IE"}
    for county, (seat,) in known_names.IRISH_COUNTIES.items():
        names = [f"County {county}", f"Co. {county}", *([] if county in towns else [county])]
        yield line("state", names, "IE", nearest([towns[seat]], served))


def lines(airports: dict[str, Airport], node_modules: Path) -> Iterator[list[str]]:
    served = [airport for airport in airports.values() if airport.size]
    by_country, by_state = defaultdict(list), defaultdict(list)
    for airport in served:
        by_country[airport.country].append(airport)
        if airport.region:
            by_state[airport.country, airport.region].append(airport)
    for country, codes in corrections.AIRPORTS_ABROAD.items():
        by_country[country] += [airports[code] for code in codes.split()]

    names = cldr.territory_names(node_modules)
    for country, members in by_country.items():
        yield line("country", names[country], country, members)

    country_names = {name for country in by_country for name in names[country]}
    state_names = StateNames(cldr.english_state_names(node_modules))
    for (country, region), towns in towns_by_state().items():
        is_a_towns_name = folded(state_names.of(country, region)[0]) in geonames.own_names()
        if (country, region) not in by_state and (country in COUNTRIES_WITH_EVERY_STATE or not is_a_towns_name):
            by_state[country, region] = nearest(towns, served)
    yield from irish_counties(served)

    own_names = {folded(state_names.of(*state)[0]) for state in by_state}
    for (country, region), members in by_state.items():
        name, *others = state_names.of(country, region)
        others = [other for other in others if folded(other) == folded(name) or folded(other) not in own_names]
        # The translations are keyed by name alone, so the US state of Georgia comes with the country's.
        yield line("state", [name, *(other for other in others if other not in country_names)], country, members)

    for code, countries in cldr.world_regions(node_modules).items():
        open_countries = countries - corrections.CLOSED_COUNTRIES
        members = [airport for airport in served if airport.country in open_countries]
        yield line("world", names[code] + known_names.WORLD_REGIONS.get(code, []), "", members)
