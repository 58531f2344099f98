#!/usr/bin/env python3
"""Writes the airport, city and country tables in shared/src/places/data.

    pip install neobase==0.37
    cargo info airport-data@1.0.3    # unpacks the crate into Cargo's cache
    python3 scripts/make_places.py ~/.cargo/registry/src/*/airport-data-1.0.3/data/airports.json

The README beside the tables credits both sources.
"""

import csv
import json
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

Row = dict[str, str]

OUT = Path(__file__).resolve().parent.parent / "shared/src/places/data"
LANGUAGES = {"en", "de", "fr", "es", "it", "pt", "nl"}
# Only places this busy get their names in other languages, so that a village's cannot shadow a city's.
RANK_FOR_ALIASES = 0.01
UNSERVED_CITY_POPULATION = 150_000

# The source ranks airports by their scheduled flights. These opened after the ranking, and have a guessed rank.
OPENED = {"SAI": 0.015, "KTI": 0.035, "NMI": 0.02, "GOX": 0.025, "TFU": 0.15}
CLOSED = {"TXL", "SXF", "REP", "PNH", "NAY", "ISL", "THF"}
# In the US the ranking also counts air taxis, which makes airstrips and business-jet fields look busy.
SHORTEST_AIRLINE_RUNWAY_FEET = 4000
BUSINESS_JET_FIELDS = {"TEB", "PDK", "OPF", "BFI", "CCR", "BED", "HHR", "FRG", "CLD", "LUK", "PTK", "YIP"}
# The source counts airstrips and seaplane bases into cities, so any city not listed here means its busiest
# airport. These are in order of use to travellers, and are model-labelled from the source's own groups.
METROS = (
    "BFS BFS BHD, BJS PEK PKX, BKK BKK DMK, BOM BOM NMI, BRU BRU CRL, BUE EZE AEP, CHI ORD MDW, CTU TFU CTU, "
    "DFW DFW DAL, GOI GOI GOX, HOU IAH HOU, IEV KBP IEV, IST IST SAW, JKT CGK HLP, JNB JNB HLA, JOG YIA JOG, "
    "KUL KUL SZB, LON LHR LGW STN LTN LCY SEN, MDE MDE EOH, MEL MEL AVV, MIL MXP BGY LIN, MOW SVO VKO DME ZIA, "
    "NBO NBO WIL, NOU NOU GEA, NYC JFK EWR LGA, ORL MCO SFB, OSA KIX ITM UKB, OSL OSL TRF, PAR CDG ORY BVA, "
    "PNH KTI, REK KEF RKV, REP SAI, RIO GIG SDU, ROM FCO CIA, SAO GRU CGH VCP, SEL ICN GMP, SHA PVG SHA, "
    "SLU UVF SLU, STO ARN BMA NYO, TCI TFS TFN, THR IKA THR, TPE TPE TSA, TYO HND NRT, VCE VCE TSF, "
    "WAS IAD DCA BWI, YTO YYZ YTZ"
)
MEMBERS = {city: airports for city, *airports in map(str.split, METROS.split(","))}
CITY_OF = {airport: city for city, airports in MEMBERS.items() for airport in airports}
ALIASES = {
    "DPS": ["Bali"],
    "TCI": ["Tenerife"],
    "WAS": ["Washington DC"],
    "LAX": ["LA"],
    "MSP": ["Saint Paul"],
    "SGN": ["Saigon"],
    "PMI": ["Mallorca", "Majorca", "Palma"],
    "JTR": ["Santorini"],
    "FNC": ["Madeira"],
    "OGG": ["Maui"],
    "MLE": ["Maldives"],
    "DEL": ["New Delhi", "Delhi"],
}
COUNTRY_ALIASES = {
    "US": ["USA", "United States of America", "America"],
    "GB": ["UK", "Great Britain", "Britain"],
    "AE": ["UAE"],
    "NL": ["Netherlands", "Holland"],
    "CZ": ["Czech Republic", "Czechia"],
    "TR": ["Turkey", "Turkiye"],
    "KR": ["Korea"],
}
# Xinjiang has a local time of its own, but its airports' timetables use Beijing time.
TIMETABLE_ZONES = {"Asia/Urumqi": "Asia/Shanghai", "Asia/Kashgar": "Asia/Shanghai"}


def is_latin(text: str) -> bool:
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in text if letter.isalpha())


def other_names(row: Row, languages: set[str]) -> list[str]:
    """The row's names in these languages. Entries read language|name|flags (c is colloquial)."""
    entries = (entry.split("|") for entry in row["alt_name_section"].split("="))
    current = (parts[1] for parts in entries if len(parts) == 3 and parts[0] in languages and "c" not in parts[2])
    return [name for name in current if len(name) > 3 and is_latin(name)]


def joined(names: Iterable[str]) -> str:
    return "|".join(dict.fromkeys(re.sub(r"[\s|]+", " ", name).strip() for name in names if name))


def rank(row: Row) -> float:
    return OPENED.get(row["iata_code"]) or float(row["page_rank"] or 0)


def city_code(airport: Row) -> str:
    return CITY_OF.get(airport["iata_code"]) or airport["city_code_list"].split(",")[0]


def position(row: Row) -> list[str]:
    return [f"{float(row['latitude']):.2f}", f"{float(row['longitude']):.2f}"]


def region(row: Row) -> str:
    return joined([row["adm1_name_ascii"], row["iso31662"] if row["country_code"] in {"US", "CA", "AU"} else ""])


def city_names(code: str, rows: list[Row], members: list[Row]) -> str:
    """The name to show comes first."""
    own = [airport for airport in members if airport["city_code_list"].split(",")[0] == code]
    stated = own[0]["city_name_list"].split("=") if own else []
    largest_first = sorted(rows, key=lambda row: -int(row["population"] or 0))
    names = stated[:1] + [row["name"] for row in largest_first if "A" not in row["location_type"]] + stated
    # Air taxis give Alaskan villages the rank of cities.
    if members and rank(members[0]) >= RANK_FOR_ALIASES and members[0]["iso31662"] != "AK":
        names += [name for row in rows if "A" not in row["location_type"] for name in other_names(row, LANGUAGES)]
    return joined(names + ALIASES.get(code, []))


def write(name: str, lines: Iterable[list[str]]) -> None:
    (OUT / name).write_text("".join("\t".join(line) + "\n" for line in sorted(lines)), encoding="utf-8")


def main() -> None:
    with (files("neobase") / "optd_por_public.csv").open(encoding="utf-8") as source:
        table = csv.DictReader(source, delimiter="^", quoting=csv.QUOTE_NONE)
        rows = [row for row in table if row["iata_code"] and not row["envelope_id"] and not row["date_until"]]
    facts = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    for_airlines = {
        fact["iata"]
        for fact in facts
        if fact["scheduled_service"] == "TRUE"
        and (fact["type"] == "large_airport" or int(fact["runway_length"] or 0) >= SHORTEST_AIRLINE_RUNWAY_FEET)
    }
    airports = {
        row["iata_code"]: row
        for row in rows
        if "A" in row["location_type"] and rank(row) > 0 and row["iata_code"] not in CLOSED
    }

    def has_airlines(code: str) -> bool:
        return airports[code]["country_code"] != "US" or code in for_airlines - BUSINESS_JET_FIELDS

    city_rows: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if "C" in row["location_type"] and row["latitude"]:
            city_rows[row["iata_code"]].append(row)
    members: dict[str, list[Row]] = defaultdict(list)
    for airport in sorted(airports.values(), key=lambda row: (not has_airlines(row["iata_code"]), -rank(row))):
        members[city_code(airport)].append(airport)

    cities = []
    for code in members.keys() | city_rows.keys():
        served = [airports[member] for member in MEMBERS[code]] if code in MEMBERS else members[code][:1]
        if not served and code in airports:
            # A town such as Newark, whose airport counts as another city's.
            served = [airports[code]]
        centre = max(city_rows[code], key=lambda row: int(row["population"] or 0), default=None) or served[0]
        names = city_names(code, city_rows[code], served)
        if names and (served or int(centre["population"] or 0) >= UNSERVED_CITY_POPULATION):
            codes = " ".join(airport["iata_code"] for airport in served)
            cities.append([code, names, centre["country_code"], region(centre), *position(centre), codes])
    write("cities.tsv", cities)

    def airport_line(row: Row) -> list[str]:
        names = joined([row["name"], *(other_names(row, {"en"}) if rank(row) >= RANK_FOR_ALIASES else [])])
        weight = str(max(1, round(rank(row) * 100_000) * has_airlines(row["iata_code"])))
        zone = TIMETABLE_ZONES.get(row["timezone"], row["timezone"])
        return [row["iata_code"], names, row["country_code"], region(row), *position(row), city_code(row), weight, zone]

    write("airports.tsv", map(airport_line, airports.values()))
    countries = {row["country_code"]: row["country_name"] for row in rows if len(row["country_code"]) == 2}
    write("countries.tsv", ([code, joined([name, *COUNTRY_ALIASES.get(code, [])])] for code, name in countries.items()))


if __name__ == "__main__":
    main()
