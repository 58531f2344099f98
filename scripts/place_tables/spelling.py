"""Cleans names, and adds the other ways in which people write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

LATIN_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "tr")
LANGUAGES = (*LATIN_LANGUAGES, "ru", "uk", "zh", "ja", "ko", "ar", "he", "hi", "el", "th")
# All in Latin script.
MORE_CITY_LANGUAGES = ("cs", "sv", "da", "fi", "hu", "ro")
CJK_SCRIPTS = {"CJK", "HIRAGANA", "KATAKANA", "HANGUL"}
# "City", "province", "airport" and the like, which people leave off.
CJK_SUFFIX = re.compile(
    "(国际机场|國際機場|机场|機場|国際空港|空港| ?국제공항| ?공항|特别行政区|特別行政區|特别市|特別市|广域市|廣域市"
    "|(维吾尔|維吾爾|壮族|壯族|回族)?自治[区區]|특별시|광역시| 시|市|省|県|县|縣)$"
)
# Valid in both writings, but always changed in the name of a place.
TRADITIONAL_IN_PLACE_NAMES = {ord(pair[0]): pair[1] for pair in ("云雲", "宁寧", "广廣", "丰豐", "万萬", "叶葉")}
LOOKS_LIKE_A_CODE = re.compile(r"[A-Z]{1,4}|.*\d.*")
UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


def script(name: str) -> str:
    """The script of the first letter, as Unicode names it: LATIN, CYRILLIC, CJK..."""
    letter = next(filter(str.isalpha, name), "a")
    return unicodedata.name(letter, "UNKNOWN").split()[0]


def folded(name: str) -> str:
    """The name without case, accents, spaces or punctuation, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold().translate(UNACCENTED))))


@cache
def chinese_conversion(dictionary: str) -> dict[int, str]:
    """A character that is also valid in the other writing stays as it is."""
    lines = (files("opencc") / "dictionary" / dictionary).read_text(encoding="utf-8").splitlines()
    return {ord(character): others[0] for character, *others in map(str.split, lines) if character not in others}


def forms(name: str) -> Iterator[str]:
    """The name, then without its CJK suffix, each in simplified and traditional characters."""
    for form in (name, CJK_SUFFIX.sub("", name)):
        yield form
        if all(script(letter) == "CJK" for letter in filter(str.isalpha, form)):
            yield form.translate(chinese_conversion("TSCharacters.txt"))
            yield form.translate(chinese_conversion("STCharacters.txt") | TRADITIONAL_IN_PLACE_NAMES)


def is_usable(name: str) -> bool:
    fewest_letters = 2 if script(name) in CJK_SCRIPTS else 3
    return len(name) >= fewest_letters and any(map(str.isalpha, name)) and not LOOKS_LIKE_A_CODE.fullmatch(name)


def tidy(name: str) -> str:
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return re.sub(r"[\s|]+", " ", unicodedata.normalize("NFC", visible)).strip()


def name_list(certain: Iterable[str], alternatives: Iterable[str] = ()) -> list[str]:
    """Keeps all of `certain`, whose first is the name to show, and the usable forms of the alternatives."""
    other_forms = (form for name in alternatives for form in forms(tidy(name)))
    unique: dict[str, str] = {}
    for name in [*map(tidy, certain), *filter(is_usable, other_forms)]:
        if name:
            unique.setdefault(name.casefold(), name)
    return list(unique.values())
