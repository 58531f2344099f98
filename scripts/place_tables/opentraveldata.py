"""Reads OpenTravelData's airports and cities, from the package neobase."""

import csv
from functools import cache
from importlib.resources import files

from . import corrections
from .position import Position
from .spelling import LANGUAGES, LATIN_LANGUAGES, script

Row = dict[str, str]

COUNTRIES_WITH_STATE_CODES = {"US", "CA", "AU"}


@cache
def all_rows() -> list[Row]:
    with (files("neobase") / "optd_por_public.csv").open(encoding="utf-8") as source:
        return list(csv.DictReader(source, delimiter="^", quoting=csv.QUOTE_NONE))


def current_rows(kind: str) -> list[Row]:
    """The kind is A for airports or C for cities. A row can be both."""
    current = (row for row in all_rows() if not row["envelope_id"] and not row["date_until"])
    return [row for row in current if row["iata_code"] and row["latitude"] and kind in row["location_type"]]


@cache
def former_airports() -> dict[str, list[Row]]:
    """The rows that are no longer current, by code."""
    found: dict[str, list[Row]] = {}
    for row in all_rows():
        if (row["envelope_id"] or row["date_until"]) and row["latitude"] and "A" in row["location_type"]:
            found.setdefault(row["iata_code"], []).append(row)
    return found


def position(row: Row) -> Position:
    return Position(float(row["latitude"]), float(row["longitude"]))


def population(row: Row) -> int:
    return int(row["population"] or 0)


def alternative_names(row: Row) -> list[list[str]]:
    """Each is a language, a name and flags, where c is colloquial and h historic."""
    return [parts for entry in row["alt_name_section"].split("=") if len(parts := entry.split("|")) == 3]


def former_and_short_names(row: Row) -> list[str]:
    """The Latin-script names in English, historic ones included, or in no stated language."""
    return [name for language, name, _ in alternative_names(row) if language in {"", "en"} and script(name) == "LATIN"]


def chinese_names(row: Row) -> list[str]:
    """Whatever their language: many are filed under Wu or Cantonese."""
    return [name for _, name, _ in alternative_names(row) if script(name) == "CJK"]


def translations(row: Row, more_latin_languages: tuple[str, ...] = ()) -> list[str]:
    """The row's names in our languages."""
    return [
        name
        for wanted in (*LANGUAGES, *more_latin_languages)
        for language, name, flags in alternative_names(row)
        if language.split("-")[0] == wanted
        and "c" not in flags
        and ("h" not in flags or name in corrections.FORMER_NAMES_IN_USE)
        # A Latin spelling of a Chinese or Russian name is a transliteration.
        and (script(name) == "LATIN") == (wanted in LATIN_LANGUAGES + more_latin_languages)
    ]


@cache
def regions() -> dict[tuple[str, str], str]:
    """The region column, by country and GeoNames' code for the region."""
    found = {}
    for row in sorted(all_rows(), key=lambda row: row["moddate"]):
        country, name = row["country_code"], row["adm1_name_ascii"]
        if name and country not in COUNTRIES_WITH_STATE_CODES:
            found[country, row["adm1_code"]] = name
        elif name and row["iso31662"]:
            found[country, row["adm1_code"]] = f"{name}|{row['iso31662']}"
    found |= {(key[:2], key[3:]): name for key, name in corrections.MORE_REGIONS.items()}
    return found | {("GR", code): name for code, name in corrections.GREEK_REGIONS.items()}


def region(row: Row) -> str:
    return regions().get((row["country_code"], row["adm1_code"]), "")
