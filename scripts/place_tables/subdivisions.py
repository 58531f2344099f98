"""Reads the subdivisions of ISO 3166-2 with their names, and finds each one's GeoNames region."""

import gettext
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from importlib.resources import files
from pathlib import Path

from . import cldr, geonames, opentraveldata
from .geonames import Town
from .spelling import LANGUAGES, folded
from .states import BRACKETS, KINDS, MEANINGLESS_ALONE, plain

LOCAL_KIND_WORDS = re.compile(
    r"^(prov[ií]ncia|d[eé]partement|r[eé]gion|regió|regione|città metropolitana|citta metropolitana|województwo|kraj"
    r"|provinsi|wilaya|tỉnh|county)( (de la|del|de|di|da|du|des|do))? (de l'|dell' ?)?"
    r"| (län|kraj|oblast['\u2019\u02b9]?|županija|maakond|apskritis|novads|megye|fylke|okrug|viloyati|voblasts['\u02b9]?)$",
    re.IGNORECASE,
)
LOCAL_PROVINCE = {"ES": "Provincia de", "IT": "Provincia di"}
LEAST_LIKENESS = 0.8
DIRECTION = re.compile(r"north|south|east|west|nord|sud|sur\b|upper|lower", re.IGNORECASE)
# GeoNames numbers a country's regions as ISO does if this many are known to agree, and none to differ.
FEWEST_AGREEING_CODES = 4
# A smaller town may share a region's name by chance.
POPULATION_OF_A_SEAT = 3_000


@dataclass(frozen=True)
class Subdivision:
    code: str
    kind: str
    is_first_level: bool
    # English first. The first two lists have no word such as "Province", and the last has.
    own_names: tuple[str, ...]
    translations: tuple[str, ...]
    long_names: tuple[str, ...]

    @property
    def country(self) -> str:
        return self.code[:2]

    @property
    def keys(self) -> set[str]:
        return {folded(name) for name in self.own_names}


def bare(name: str) -> str:
    short = LOCAL_KIND_WORDS.sub("", plain(name))
    return name if MEANINGLESS_ALONE.fullmatch(short.lower()) else short


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("iso3166-2", str(files("pycountry") / "locales"), [language], fallback=True)


def spellings(stated: list[str]) -> list[str]:
    return list(dict.fromkeys(BRACKETS.sub("", name).strip("†* ") for name in stated if name and "," not in name))


def with_kind(name: str, kind: str, country: str) -> list[str]:
    words = [word for word in KINDS.split("|") if word.lower() in kind.lower().split()] or ["Region"]
    if country in LOCAL_PROVINCE and "Region" not in words:
        return [f"Province of {name}", f"{name} Province", f"{LOCAL_PROVINCE[country]} {name}"]
    if re.search(rf"\b({KINDS})\b", name):
        return []
    return [f"{name} {words[0]}", f"{words[0]} of {name}", f"{name} Region"]


def read(node_modules: Path) -> list[Subdivision]:
    english, languages = cldr.english_state_names(node_modules), cldr.official_languages(node_modules)
    found = []
    for entry in json.loads((files("pycountry") / "databases/iso3166-2.json").read_bytes())["3166-2"]:
        code, name, country = entry["code"], entry["name"], entry["code"][:2]
        if own := spellings([english.get(code.replace("-", "").lower(), ""), name]):
            locales = [*languages.get(country, []), *LANGUAGES, "zh_CN", "zh_TW"]
            others = spellings([catalogue(locale).gettext(name) for locale in locales])
            short = tuple(dict.fromkeys(map(bare, own)))
            long = [form for it in short for form in with_kind(it, entry["type"], country)]
            long += [it for it in own + others if bare(it) != it]
            found.append(
                Subdivision(code, entry["type"], "parent" not in entry, short, tuple(map(bare, others)), tuple(long))
            )
    return sorted(found, key=lambda it: not it.is_first_level)


@cache
def seats() -> dict[tuple[str, str], list[Town]]:
    """By country and folded name. Towns with that as their own name if there are any, else as another."""
    own, other = defaultdict(list), defaultdict(list)
    for town in geonames.towns().values():
        if town["population"] >= POPULATION_OF_A_SEAT:
            own[town["countrycode"], folded(town["name"])].append(town)
            for key in {folded(name) for name in town["alternatenames"] if name.isascii()}:
                other[town["countrycode"], key].append(town)
    return other | own


def namesakes(subdivision: Subdivision) -> list[Town]:
    return [town for key in sorted(subdivision.keys) for town in seats().get((subdivision.country, key), [])]


def likeness(subdivision: Subdivision, name: str) -> float:
    if DIRECTION.findall(name.lower()) != DIRECTION.findall(subdivision.own_names[0].lower()):
        return 0
    return max(SequenceMatcher(None, key, folded(bare(name))).ratio() for key in subdivision.keys)


def in_regions(subdivisions: list[Subdivision], codes: set[str]) -> dict[str, Subdivision]:
    """One country's subdivisions by GeoNames' code, on the best evidence first. Any that is in doubt is left out."""
    country, regions = subdivisions[0].country, opentraveldata.regions()
    named = {code: name.split("|")[0] for (place, code), name in regions.items() if place == country}
    found: dict[str, Subdivision] = {}

    def claim(subdivision: Subdivision, candidates: set[str]) -> None:
        if len(candidates) == 1 and subdivision not in found.values():
            found.setdefault(min(candidates), subdivision)

    for it in subdivisions:
        claim(it, {code for code, name in named.items() if folded(name) in map(folded, it.long_names)})
        claim(it, {code for code, name in named.items() if folded(bare(name)) in it.keys and code not in found})
    for it in subdivisions:
        claim(it, {code for code, name in named.items() if folded(bare(name)) in map(folded, it.translations)})
    # Where GeoNames' regions are ISO's second level, as in Ivory Coast, the first level is only a grouping.
    is_first_level = 2 * sum(it.is_first_level for it in found.values()) >= len(found)
    level = [it for it in subdivisions if it.is_first_level == is_first_level]
    for it in level:
        claim(it, {code for code, name in named.items() if code not in found and likeness(it, name) >= LEAST_LIKENESS})
    if len(found) >= FEWEST_AGREEING_CODES and all(it.code[3:] == code for code, it in found.items()):
        for it in level:
            claim(it, {it.code[3:]} & codes)
    for it in level:
        claim(it, ({town["admin1code"] for town in namesakes(it)} & codes) - named.keys())
    return found
