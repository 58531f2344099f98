"""Reads the names of countries, world regions and states from Unicode CLDR's npm packages."""

import json
from collections import defaultdict
from pathlib import Path

from . import iso_countries, known_names
from .spelling import LANGUAGES, name_list

# Groups, placeholders, and parts of countries.
NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ", "AC", "CP", "CQ", "DG", "EA", "IC", "TA"}


def territory_names(node_modules: Path) -> dict[str, list[str]]:
    """By country code, or by the UN's number for a world region."""
    found = defaultdict(list)
    for locale in (*LANGUAGES, "zh-Hant", "zh-Hant-HK", "pt-PT"):
        content = json.loads((node_modules / f"cldr-localenames-full/main/{locale}/territories.json").read_bytes())
        for key, name in content["main"][locale]["localeDisplayNames"]["territories"].items():
            # A key is a code, perhaps with an ending such as -alt-short.
            found[key.split("-")[0]].append(name.replace(" & ", " and "))
    for code, names in iso_countries.names().items():
        found[code] += names
    return {code: name_list(known_names.COUNTRIES.get(code, names[:1]), names) for code, names in found.items()}


def is_country(code: str) -> bool:
    return code.isalpha() and code not in NOT_COUNTRIES


def world_regions(node_modules: Path) -> dict[str, set[str]]:
    """The countries of each continent and UN region, and of the EU."""
    content = json.loads((node_modules / "cldr-core/supplemental/territoryContainment.json").read_bytes())
    parts = {code: entry["_contains"] for code, entry in content["supplemental"]["territoryContainment"].items()}

    def countries(code: str) -> set[str]:
        return {country for part in parts[code] for country in countries(part)} if code in parts else {code}

    whole_world = "001"
    return {code: countries(code) for code in parts if (code.isdigit() or code == "EU") and code != whole_world}


def english_state_names(node_modules: Path) -> dict[str, str]:
    """By ISO 3166-2 code, written as in "ustx"."""
    content = json.loads((node_modules / "cldr-subdivisions-full/subdivisions/en/en.json").read_bytes())
    names: dict[str, str] = content["subdivisions"]["localeDisplayNames"]["subdivisions"]
    return names
