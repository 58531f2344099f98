"""An airport's size: about how many places airlines fly to from it, or 0 if none do."""

import json
from pathlib import Path

from . import corrections
from .opentraveldata import Row

# What the crate airport-data says of an airport.
Facts = dict[str, str]

# With this many destinations an airport is served, whatever the other sources say.
CLEARLY_SERVED = 5
# The rank also counts air taxis, which make US airstrips look busy.
SHORTEST_AIRLINE_RUNWAY_FEET = 4000
# A little under the usual ratio at airports that the route source covers well.
DESTINATIONS_PER_RANK = 600
# Hubs of bush flying rank as high as capitals, so an estimate is capped by the kind of airport.
LARGEST_ESTIMATE = {"large_airport": 100, "medium_airport": 12}
LARGEST_ESTIMATE_FOR_AN_AIRSTRIP = 2


def read_facts(airports_json: Path) -> dict[str, Facts]:
    return {facts["iata"]: facts for facts in json.loads(airports_json.read_text(encoding="utf-8"))}


def rank(airport: Row) -> float:
    return corrections.OPENED.get(airport["iata_code"]) or float(airport["page_rank"] or 0)


def is_well_covered(airport: Row) -> bool:
    """Whether the route source sees nearly every airline flight here."""
    country = airport["country_code"]
    return country in {"US", "CA", "AU"} or (airport["continent_name"] == "Europe" and country != "RU")


def is_served(airport: Row, destinations: int, facts: Facts) -> bool:
    if airport["iata_code"] in corrections.NO_SCHEDULED_FLIGHTS:
        return False
    if destinations >= CLEARLY_SERVED:
        return True
    is_scheduled = facts.get("scheduled_service") == "TRUE"
    if airport["country_code"] == "US":
        has_runway = int(facts.get("runway_length") or 0) >= SHORTEST_AIRLINE_RUNWAY_FEET
        return is_scheduled and (has_runway or destinations > 0)
    if is_well_covered(airport):
        return is_scheduled
    return is_scheduled or rank(airport) > 0 or (destinations > 1 and not facts)


def size(airport: Row, destinations: int, facts: Facts) -> int:
    if not is_served(airport, destinations, facts):
        return 0
    cap = LARGEST_ESTIMATE_FOR_AN_AIRSTRIP
    if not is_well_covered(airport):
        cap = LARGEST_ESTIMATE.get(facts.get("type", ""), cap)
    return max(1, destinations, min(cap, round(rank(airport) * DESTINATIONS_PER_RANK)))
