"""A player's name as it is sorted and searched, and as it is told from a namesake's."""

import re
import unicodedata

# With the letters whose accent Unicode does not split off.
_KEYBOARD = str.maketrans("øłđðıħ’", "olddih'") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_NAMESAKE_MARK = re.compile(r" ?\(#[0-9]+\)$")


def plain(text: str) -> str:
    """As typed on any keyboard, in lower case. So Ø is sorted and found under O, and É under E."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_KEYBOARD)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spellings(text: str) -> tuple[str, str]:
    """The two ways to type it. Müller is searched for as muller and as mueller."""
    return plain(text), plain(unicodedata.normalize("NFC", text.lower()).translate(_SPELT_OUT))


def namesake(name: str, number: str | int) -> str:
    """The name under which one of two people of one name plays, such as "Smith (#12)"."""
    return f"{name} (#{number})".lstrip()


def true_name(name: str) -> str:
    """Undoes `namesake`."""
    return _NAMESAKE_MARK.sub("", name)
