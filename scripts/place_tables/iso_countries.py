"""Reads the names of countries in ISO 3166-1, from the package pycountry."""

import gettext
import json
from collections.abc import Iterator
from importlib.resources import files

LOCALES = ("zh_CN", "zh_TW", "ja", "ko", "ru", "de", "fr", "es")


def word_orders(name: str, short_name: str) -> Iterator[str]:
    """The name, and its inverted or uninverted form: "Korea, Republic of" and "Republic of Korea"."""
    yield name
    head, _, tail = name.partition(", ")
    if tail and " and " not in tail:
        yield f"{tail} {head}"
    elif name.endswith((f" of {short_name}", f" of the {short_name}")):
        yield f"{short_name}, {name.removesuffix(short_name).strip()}"


def names() -> dict[str, list[str]]:
    folder = files("pycountry")
    catalogues = [gettext.translation("iso3166-1", str(folder / "locales"), [it]) for it in LOCALES]
    found = {}
    for country in json.loads((folder / "databases/iso3166-1.json").read_bytes())["3166-1"]:
        stated = [country[key] for key in ("name", "official_name", "common_name") if key in country]
        english = [form for name in stated for form in word_orders(name, country["name"])]
        found[country["alpha_2"]] = english + [catalogue.gettext(name) for catalogue in catalogues for name in stated]
    return found


def native_names(code: str, languages: list[str]) -> list[str]:
    """The country's short and official names in these languages."""
    folder = files("pycountry")
    countries = json.loads((folder / "databases/iso3166-1.json").read_bytes())["3166-1"]
    stated = [it[key] for it in countries if it["alpha_2"] == code for key in ("name", "official_name") if key in it]
    locales = [form for it in languages for form in (it.replace("_Latn", "@latin"), f"{it}_{code}")]
    catalogues = [gettext.translation("iso3166-1", str(folder / "locales"), [it], fallback=True) for it in locales]
    return [catalogue.gettext(name) for catalogue in catalogues for name in stated]
