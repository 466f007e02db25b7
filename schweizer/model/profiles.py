"""The values of a player's profile, each with one spelling, which is the TRF's.

A parser takes what people and other programs write. It raises ValueError, saying what the value
must be, and gives "" for "".
"""

import re
from collections.abc import Callable, Iterable
from datetime import date

from schweizer.model.arguments import MAX_NAME_LENGTH
from schweizer.model.dates import YEAR_FIRST, read_date

# From the highest down, as they count for the initial order (FIDE Handbook C.04.2).
FIDE_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_OTHER_TITLES = ("NM", "WNM", "LM", "AGM", "AIM", "AFM", "ACM")
# FIDE's older lists, and French and Spanish.
_TITLE_SPELLINGS = {
    "G": "GM",
    "M": "IM",
    "F": "FM",
    "C": "CM",
    "WG": "WGM",
    "WM": "WIM",
    "WF": "WFM",
    "WC": "WCM",
    "GMI": "GM",
    "MI": "IM",
    "MF": "FM",
    "GMF": "WGM",
    "MIF": "WIM",
    "MFF": "WFM",
}
_SEXES = {
    "m": "m male man men boy männlich herr h homme masculin hombre masculino maschio м"
    " varón homem junge jongen",
    "w": "w f female woman women girl weiblich frau femme féminin mujer femenino feminino femmina"
    " v vrouw k ž ж mulher mädchen meisje",
}
# Beside these an M is Mujer, Mulher, Mädchen or Meisje.
_MEN_BESIDE_M = {"h", "hombre", "homem", "varón", "j", "junge", "jongen"}
# A FIDE id has at least five digits.
LOWEST_ID = 10_000
# Wide enough for a beginner and for an engine.
_LIKELY_RATINGS = range(100, 4_500)
_LIKELY_AGES = range(2, 111)
_YEAR_FIRST = re.compile(r"([12][0-9]{3})(?:[-/.]([0-9?]{1,2})[-/.]([0-9?]{1,2}))?")


def parse_title(text: str) -> str:
    title = text.upper().replace(".", "")
    title = _TITLE_SPELLINGS.get(title, title)
    if title not in ("", *FIDE_TITLES, *_OTHER_TITLES):
        raise ValueError(f"a title such as {', '.join(FIDE_TITLES)}")
    return title


def parse_fide_id(text: str) -> str:
    """0 stands for none, as it does in a TRF."""
    if not re.fullmatch(r"0*[0-9]{0,11}", text):
        raise ValueError("a FIDE id of up to 11 digits")
    return text.lstrip("0")


def parse_federation(text: str) -> str:
    if not re.fullmatch(r"([A-Za-z]{3})?", text):
        raise ValueError("a federation's three letters, such as NOR")
    return text.upper()


def parse_born(text: str) -> str:
    """YYYY/MM/DD, or YYYY if the day is not known."""
    if not text:
        return ""
    wanted = ValueError("a year of birth, or a date such as 1990-05-17")
    match = _YEAR_FIRST.fullmatch(text)
    if match is None:
        raise wanted
    year, month, day = (int(part) if part.isdigit() else 0 for part in match.groups(""))
    if not month or not day:
        return str(year)
    try:
        return read_date(text, YEAR_FIRST).strftime("%Y/%m/%d")
    except ValueError:
        raise wanted from None


def parse_sex(text: str) -> str:
    if not text:
        return ""
    for sex, words in _SEXES.items():
        if text.casefold() in words.split():
            return sex
    raise ValueError("a sex: m, or w or f")


def sex_letters(texts: Iterable[str], language: str | None) -> dict[str, str]:
    """What M, V and J mean in one column, where that is in doubt or is not a man and a woman.

    V is a woman in Dutch ("nl") and a man in Spanish ("es"). Raises ValueError if nothing tells.
    J is a boy only beside M, since in Norwegian it is a girl.
    """
    found = {text.casefold().rstrip(".") for text in texts}
    has_men = not found.isdisjoint(_MEN_BESIDE_M)
    has_women = "w" in {understood("sex", text) for text in found - {"v", "mujer", "mulher"}}
    if "v" in found and language == "es":
        letters, has_men = {"v": "m"}, True
    elif "v" in found and language is None and not has_women:
        raise ValueError("V is a woman in Dutch and a man in Spanish")
    else:
        letters, has_women = {}, has_women or "v" in found
    if found == {"m"} and language == "es":
        return {"m": "m"}
    if "m" not in found or not has_men:
        return letters
    if has_women and language == "es":
        raise ValueError("M could be Masculino or Mujer")
    return letters if has_women else letters | {"m": "w", "j": "m"}


def parse_club(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(f"a club of up to {MAX_NAME_LENGTH} characters")
    return text


# By field of `Profile`, in the order in which they are written.
PROFILE_PARSERS: dict[str, Callable[[str], str]] = {
    "title": parse_title,
    "fide_id": parse_fide_id,
    "federation": parse_federation,
    "born": parse_born,
    "sex": parse_sex,
    "club": parse_club,
}
# What each field is called on a %player line.
PROFILE_KEYS = {field: "id" if field == "fide_id" else field for field in PROFILE_PARSERS}
_FIELDS = {key: field for field, key in PROFILE_KEYS.items()} | {"fide_id": "fide_id"}


def parse_profile_item(text: str) -> tuple[str, str]:
    """The field and the value that "title=IM" gives."""
    key, equals, value = text.partition("=")
    field = _FIELDS.get(key.strip().lower())
    if field is None or not equals:
        raise ValueError(f"one of {', '.join(PROFILE_KEYS.values())}, then = and its value")
    return field, PROFILE_PARSERS[field](value.strip())


def profile_item_text(item: tuple[str, str]) -> str:
    field, value = item
    return f"{PROFILE_KEYS[field]}={value}"


def doubt_about(field: str, value: str) -> str | None:
    """What is unlikely in a rating or a field of `Profile`, which is in our spelling."""
    if not value:
        return None
    if field == "rating" and int(value) not in _LIKELY_RATINGS:
        return f"a rating of {value} is very {'low' if int(value) < _LIKELY_RATINGS[0] else 'high'}"
    if field == "born" and date.today().year - int(value[:4]) not in _LIKELY_AGES:
        return f"no player of today was born in {value[:4]}"
    if field == "fide_id" and int(value) < LOWEST_ID:
        return f"{value} is too short for a FIDE id"
    return None


def understood(field: str, text: str) -> str:
    """A value in our spelling, or "" if it is none. A TRF or a tag may hold any text."""
    try:
        return PROFILE_PARSERS[field](text)
    except ValueError:
        return ""
