"""Makes areas.tsv: countries, states and world regions, with their airports."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean

from . import cldr, corrections, geonames, known_names, opentraveldata, subdivisions
from .airports import Airport, largest_first
from .geonames import Town
from .position import Position
from .spelling import folded, name_list
from .states import StateNames
from .subdivisions import Subdivision, bare

MOST_AIRPORTS = 60
# For a state with no airport: how many stand in, their least size, and how much farther than the nearest they may be.
MOST_NEAREST = 3
SIZE_FOR_REAL_SERVICE = 8
DETOUR_KM = 60
BORDER_KM = 100
HALF_THE_GLOBE = 180
# Elsewhere, a state with no airport gives its name up to a town in it of this size, so that it cannot shadow the town.
COUNTRIES_WITH_EVERY_STATE = {"US", "CA", "AU", "IN", "MX", "BR", "DE", "CN"}
POPULATION_TO_KEEP_A_NAME = 20_000
COUNTRIES_WITH_SECOND_LEVEL = {"ES", "IT", "FR", "GB"}
SAME_COUNTY_KM = 60


@dataclass(frozen=True)
class State:
    country: str
    names: list[str]
    airports: list[Airport]


def line(kind: str, names: list[str], country: str, airports: list[Airport]) -> list[str]:
    codes = [airport.code for airport in largest_first(airports)]
    # A country's other airports are known by their own rows. A world region's are not.
    return [kind, "|".join(names), country, " ".join(codes if kind == "world" else codes[:MOST_AIRPORTS])]


def centre_of(towns: list[Town]) -> Position:
    """Where the towns' people live, or the largest town if they straddle the date line."""
    longitudes = [town["longitude"] for town in towns]
    if max(longitudes) - min(longitudes) > HALF_THE_GLOBE:
        return centre_of([max(towns, key=lambda town: town["population"])])
    weights = [town["population"] + 1 for town in towns]
    return Position(fmean([town["latitude"] for town in towns], weights), fmean(longitudes, weights))


def nearest(centre: Position, country: str, served: list[Airport]) -> list[Airport]:
    """An airport abroad counts as farther away."""

    def km(airport: Airport) -> float:
        return centre.km_to(opentraveldata.position(airport.source)) + BORDER_KM * (airport.country != country)

    closed = corrections.CLOSED_COUNTRIES - {country}
    usable = (airport for airport in served if airport.size >= SIZE_FOR_REAL_SERVICE and airport.country not in closed)
    found = sorted(usable, key=km)[:MOST_NEAREST]
    return [airport for airport in found if km(airport) <= km(found[0]) + DETOUR_KM]


def is_spelling(name: str, town: Town) -> bool:
    """GeoNames may give a region's name as another name of its capital."""
    return SequenceMatcher(None, folded(name), folded(town["name"])).ratio() >= geonames.LEAST_LIKENESS


def names_beside(towns: list[Town], names: list[str], long_names: list[str]) -> list[str]:
    """A state named after a large town in it has only its long names, such as "Province of Siena"."""
    large = [town for town in towns if town["population"] >= POPULATION_TO_KEEP_A_NAME]
    taken = {
        folded(name) for town in large for name in (town["name"], *town["alternatenames"]) if is_spelling(name, town)
    }
    free = [
        name for name in (long_names if folded(names[0]) in taken else names + long_names) if folded(name) not in taken
    ]
    return name_list(free[:1], free)


def first_level(
    listed: dict[str, list[Subdivision]], state_names: StateNames, served: list[Airport]
) -> Iterator[State]:
    towns: dict[str, dict[str, list[Town]]] = defaultdict(lambda: defaultdict(list))
    for town in geonames.towns().values():
        if town["admin1code"] not in {"", "00"}:
            towns[town["countrycode"]][town["admin1code"]].append(town)
    own = defaultdict(list)
    for airport in served:
        if airport.region:
            own[airport.country, airport.region].append(airport)

    for country in sorted({*towns, *(country for country, _ in own)}):
        iso = subdivisions.in_regions(listed[country], set(towns[country])) if country in listed else {}
        codes = defaultdict(list)
        for code in sorted({*towns[country], *(code for place, code in opentraveldata.regions() if place == country)}):
            region = opentraveldata.regions().get((country, code), "")
            if region or code in iso:
                codes[region or iso[code].own_names[0]].append(code)
        for region, its_codes in codes.items():
            names = state_names.of(country, region)
            long_names: list[str] = []
            for it in (iso[code] for code in its_codes if code in iso):
                names += [*it.own_names, *it.translations]
                long_names += it.long_names
            long_names += [name for name in region.split("|")[:1] if name != names[0]]
            inside = [town for code in its_codes for town in towns[country][code]]
            members = own.get((country, region), [])
            rivals = [] if members or country in COUNTRIES_WITH_EVERY_STATE else inside
            if (members or inside) and (names := names_beside(rivals, names, long_names)):
                yield State(country, names, members or nearest(centre_of(inside), country, served))


def second_level(country: str, listed: list[Subdivision], served: list[Airport]) -> Iterator[State]:
    """Provinces, departments and counties, placed by their known towns, OpenTravelData's rows or their namesake."""
    rows = defaultdict(list)
    for row in opentraveldata.all_rows():
        if row["country_code"] == country and row["adm2_name_utf"] and row["latitude"]:
            rows[folded(bare(row["adm2_name_utf"]))].append(row)
    towns = [town for town in geonames.towns().values() if town["countrycode"] == country]
    by_name = {folded(town["name"]): town for town in sorted(towns, key=lambda town: town["population"])}
    seats = {key[3:]: names for key, names in known_names.SEATS.items() if key[:2] == country}
    listed = [it for it in listed if not it.is_first_level]
    unlisted = [name for name in seats if not any(folded(name) in it.keys for it in listed)]
    for it in [*listed, *(Subdivision(country, "County", False, (name,), (), ()) for name in unlisted)]:
        if country == "GB" and ("borough" in it.kind or "district" in it.kind):
            continue
        inside = [row for key in sorted(it.keys) for row in rows[key]]
        known = [by_name[folded(seat)] for name in seats if folded(name) in it.keys for seat in seats[name]]
        namesakes = sorted(subdivisions.namesakes(it), key=lambda town: -town["population"])[:1]
        if known:
            centre = centre_of(known)
        elif inside:
            positions = [opentraveldata.position(row) for row in inside]
            centre = Position(fmean(at.latitude for at in positions), fmean(at.longitude for at in positions))
        elif namesakes and country in subdivisions.LOCAL_PROVINCE:
            centre = centre_of(namesakes)
        else:
            continue
        codes = {row["adm2_code"] for row in inside}
        members = [airport for airport in served if airport.country == country and airport.source["adm2_code"] in codes]
        near = [town for town in towns if centre.km_to(geonames.position(town)) < SAME_COUNTY_KM]
        # A British council that is a town has no long name that anyone uses.
        long_names = [] if country == "GB" else list(it.long_names)
        if names := names_beside(near + namesakes, [*it.own_names, *it.translations], long_names):
            yield State(country, names, members or nearest(centre, country, served))


def irish_counties(served: list[Airport]) -> Iterator[State]:
    towns = {town["name"]: town for town in geonames.towns().values() if town["countrycode"] == "IE"}
    for county, (seat,) in known_names.IRISH_COUNTIES.items():
        names = [f"County {county}", f"Co. {county}", *([] if county in towns else [county])]
        yield State("IE", names, nearest(centre_of([towns[seat]]), "IE", served))


def states(served: list[Airport], node_modules: Path) -> list[State]:
    listed = defaultdict(list)
    for subdivision in subdivisions.read(node_modules):
        listed[subdivision.country].append(subdivision)
    found = [*first_level(listed, StateNames(cldr.english_state_names(node_modules)), served), *irish_counties(served)]
    # A province that is a whole region, such as Asturias, is there already.
    taken = {(state.country, folded(name)) for state in found for name in state.names}
    for country in sorted(COUNTRIES_WITH_SECOND_LEVEL):
        found += [
            it for it in second_level(country, listed[country], served) if (country, folded(it.names[0])) not in taken
        ]
    return found


def lines(airports: dict[str, Airport], names: dict[str, list[str]], node_modules: Path) -> Iterator[list[str]]:
    served = [airport for airport in airports.values() if airport.size]
    by_country = defaultdict(list)
    for airport in served:
        by_country[airport.country].append(airport)
    for country, codes in corrections.AIRPORTS_ABROAD.items():
        by_country[country] += [airports[code] for code in codes.split()]

    for country, members in by_country.items():
        yield line("country", names[country], country, members)

    country_names = {name for country in by_country for name in names[country]}
    all_states = states(served, node_modules)
    own_names = {(state.country, folded(state.names[0])) for state in all_states}
    for state in all_states:
        name, *others = state.names
        others = [it for it in others if folded(it) == folded(name) or (state.country, folded(it)) not in own_names]
        # The translations are keyed by name alone, so the US state of Georgia comes with the country's.
        yield line(
            "state", [name, *(other for other in others if other not in country_names)], state.country, state.airports
        )

    for code, countries in cldr.world_regions(node_modules).items():
        open_countries = countries - corrections.CLOSED_COUNTRIES
        members = [airport for airport in served if airport.country in open_countries]
        yield line("world", names.get(code, []) + known_names.WORLD_REGIONS.get(code, []), "", members)
