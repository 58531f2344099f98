"""Makes towns.tsv: the places that have no flights of their own."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from . import geonames, known_names, opentraveldata
from .cities import City
from .geonames import Town
from .spelling import folded, name_list

SAME_PLACE_KM = 50
POPULATION_FOR_TRANSLATIONS = 15_000
POPULATION_FOR_SPELLINGS = 100_000
# A town with this many names in GeoNames is known abroad, however small it is.
NAMES_OF_A_KNOWN_TOWN = 14
# Smaller towns have no region, to keep the table small, except where people write the state after the town.
POPULATION_FOR_REGION = 5_000
POPULATION_OF_A_VILLAGE = 2_500
MOST_NAMES = 30
# Endings that people leave off: Chamonix-Mont-Blanc, Garmisch-Partenkirchen, Stratford-upon-Avon.
OPTIONAL_ENDING = re.compile(r"(?<=\w{5})-(Mont-Blanc|Partenkirchen|la-Canéda|les-Bains|(sur|upon|on)-.+)$")


def without_accents(name: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", name) if not unicodedata.combining(letter))


def names(town: Town, translations: list[str]) -> list[str]:
    name = town["name"]
    others = [*known_names.TOWNS.get(f"{town['countrycode']} {name}", []), OPTIONAL_ENDING.sub("", name)]
    is_known = len(town["alternatenames"]) >= NAMES_OF_A_KNOWN_TOWN and town["population"] >= POPULATION_OF_A_VILLAGE
    if is_known or town["population"] >= POPULATION_FOR_TRANSLATIONS:
        others += geonames.names_in_other_scripts(town)
        others += [other for other in translations if folded(other) != folded(name)]
    if is_known or town["population"] >= POPULATION_FOR_SPELLINGS:
        others += geonames.latin_spellings(town)
    if town["population"] >= POPULATION_FOR_REGION:
        others.insert(0, without_accents(name))
    return name_list([name], others)[:MOST_NAMES]


def region(town: Town) -> str:
    country = town["countrycode"]
    if town["population"] < POPULATION_FOR_REGION and country not in opentraveldata.COUNTRIES_WITH_STATE_CODES:
        return ""
    return opentraveldata.regions().get((country, town["admin1code"]), "")


def lines(cities: list[City]) -> Iterator[list[str]]:
    city_positions = defaultdict(list)
    for city in cities:
        for name in city.names:
            city_positions[city.centre["country_code"], folded(name)].append(opentraveldata.position(city.centre))
    translations = {row["geoname_id"]: opentraveldata.translations(row) for row in opentraveldata.current_rows("C")}

    for geoname_id, town in geonames.towns().items():
        country, position = town["countrycode"], geonames.position(town)
        if all(position.km_to(city) > SAME_PLACE_KM for city in city_positions[country, folded(town["name"])]):
            yield [
                "|".join(names(town, translations.get(geoname_id, []))),
                country,
                region(town),
                *position.columns(),
                str(town["population"]),
            ]
