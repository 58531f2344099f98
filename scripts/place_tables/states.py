"""Names first-level regions, by finding GeoNames' English name among those of ISO 3166-2."""

import gettext
import json
import re
from importlib.resources import files

from . import known_names
from .spelling import LANGUAGES, folded, name_list

KINDS = (
    "Province|Region|State|Governorate|Prefecture|Department|District|Division|County|Municipality|Parish|Oblast"
    "|Krai|Kray|Republic|Voivodeship|Canton|Emirate|Sheng|Shi|Zizhiqu"
)
KIND_WORDS = re.compile(
    rf"^({KINDS}|Departamento|Provincia|Estado) (of the|of|del|de) | (Autonomous )?({KINDS}|province)$"
)
# Without its last word, such a name says nothing: Central Region, Free State.
MEANINGLESS_ALONE = re.compile(r"((north|south|east|west)(ern)?|[ -]|central|centre|capital|federal|free|upper|far)+")
BRACKETS = re.compile(r" ?[\[(].*")


def plain(name: str) -> str:
    """The name without words such as "Province of"."""
    short = KIND_WORDS.sub("", name)
    return name if MEANINGLESS_ALONE.fullmatch(short.lower()) else short


class StateNames:
    def __init__(self, english_names: dict[str, str]) -> None:
        folder = files("pycountry")
        locales = [*LANGUAGES, "zh_CN", "zh_TW"]
        catalogues = [gettext.translation("iso3166-2", str(folder / "locales"), [it], fallback=True) for it in locales]
        states = json.loads((folder / "databases/iso3166-2.json").read_bytes())["3166-2"]
        self.by_name: dict[tuple[str, str], list[str]] = {}
        entries = []
        # A region comes before a province of the same name inside it.
        for state in sorted(states, key=lambda state: "parent" in state):
            english = english_names.get(state["code"].replace("-", "").lower(), "")
            spellings = [english, state["name"], *(catalogue.gettext(state["name"]) for catalogue in catalogues)]
            names = [plain(BRACKETS.sub("", name)) for name in spellings if name and "," not in name]
            entries.append((state["code"][:2], names))
        # A state's English name counts before another's translation that is spelt the same.
        for count in (1, None):
            for country, names in entries:
                for name in names[:count]:
                    self.by_name.setdefault((country, folded(name)), names)

    def of(self, country: str, region: str) -> list[str]:
        full_name = region.split("|")[0]
        name = plain(full_name)
        others = [*known_names.STATES.get(f"{country} {name}", []), *self.by_name.get((country, folded(name)), [])]
        # Chinese and Japanese add a character for "state" to US states, which people leave off.
        return name_list([name], [*others, *(other.removesuffix("州") for other in others if country == "US")])
