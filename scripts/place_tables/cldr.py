"""Reads the names of countries, world regions and states from Unicode CLDR's npm packages."""

import json
from collections import defaultdict
from pathlib import Path

from . import iso_countries, known_names
from .spelling import LANGUAGES, folded, name_list, script

# Groups, placeholders, and parts of countries.
NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ", "AC", "CP", "CQ", "DG", "EA", "IC", "TA"}
# A shorter name in Latin script could be taken for a code.
FEWEST_LATIN_LETTERS = 4


def official_languages(node_modules: Path) -> dict[str, list[str]]:
    """By country code, written as in "sr_Latn"."""
    content = json.loads((node_modules / "cldr-core/supplemental/territoryInfo.json").read_bytes())
    return {
        code: [
            language
            for language, facts in entry.get("languagePopulation", {}).items()
            if facts.get("_officialStatus") in {"official", "de_facto_official"}
        ]
        for code, entry in content["supplemental"]["territoryInfo"].items()
    }


def native_names(node_modules: Path, code: str, languages: list[str]) -> list[str]:
    found = []
    for locale in (language.replace("_", "-") for language in languages):
        file = node_modules / f"cldr-localenames-full/main/{locale}/territories.json"
        if file.exists():
            names = json.loads(file.read_bytes())["main"][locale]["localeDisplayNames"]["territories"]
            found += [name for key, name in names.items() if key.split("-")[0] == code]
    found += iso_countries.native_names(code, languages)
    return [name for name in found if script(name) != "LATIN" or len(folded(name)) >= FEWEST_LATIN_LETTERS]


def territory_names(node_modules: Path, cities: list[tuple[str, str]]) -> dict[str, list[str]]:
    """By country code, or by the UN's number for a world region. Each city is a country code and a name."""
    found = defaultdict(list)
    for locale in (*LANGUAGES, "zh-Hant", "zh-Hant-HK", "pt-PT"):
        content = json.loads((node_modules / f"cldr-localenames-full/main/{locale}/territories.json").read_bytes())
        for key, name in content["main"][locale]["localeDisplayNames"]["territories"].items():
            # A key is a code, perhaps with an ending such as -alt-short.
            found[key.split("-")[0]].append(name.replace(" & ", " and "))
    for code, names in iso_countries.names().items():
        found[code] += names
    city_keys = {(country, folded(name)) for country, name in cities}
    for code, languages in official_languages(node_modules).items():
        abroad = {key for country, key in city_keys if country != code}
        for name in native_names(node_modules, code, languages):
            if folded(name) not in abroad:
                found[code].append(name.replace(" & ", " and "))
    return {code: name_list(known_names.COUNTRIES.get(code, names[:1]), names) for code, names in found.items()}


def is_country(code: str) -> bool:
    return code.isalpha() and code not in NOT_COUNTRIES


def world_regions(node_modules: Path) -> dict[str, set[str]]:
    """The countries of each continent and UN region, and of the EU and the Schengen Area."""
    content = json.loads((node_modules / "cldr-core/supplemental/territoryContainment.json").read_bytes())
    parts = {code: entry["_contains"] for code, entry in content["supplemental"]["territoryContainment"].items()}

    def countries(code: str) -> set[str]:
        return {country for part in parts[code] for country in countries(part)} if code in parts else {code}

    whole_world = "001"
    found = {code: countries(code) for code in parts if (code.isdigit() or code == "EU") and code != whole_world}
    return found | {"Schengen": (found["EU"] - {"IE", "CY"}) | {"IS", "LI", "NO", "CH"}}


def english_state_names(node_modules: Path) -> dict[str, str]:
    """By ISO 3166-2 code, written as in "ustx"."""
    content = json.loads((node_modules / "cldr-subdivisions-full/subdivisions/en/en.json").read_bytes())
    names: dict[str, str] = content["subdivisions"]["localeDisplayNames"]["subdivisions"]
    # ISO has given the numbers of Morocco's and Iran's regions to others, and CLDR still has old names under them.
    return {code: name for code, name in names.items() if not (code.startswith(("ma", "ir")) and code[2:].isdigit())}
