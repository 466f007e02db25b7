"""Tells when text that was read as Windows-1252 was written in another code page."""

import re
from collections import Counter
from collections.abc import Iterable

from schweizer.errors import Notice
from schweizer.formats.encoding import decode, is_utf8

# The letters beyond ASCII in the languages of each code page. One word keeps to one language.
_ALPHABETS = {
    "cp1252": "àâæçéèêëîïôœùûüÿ áéíóúñüªº áâãàçéêíóôõúüªº àèéìíîòóùú àçèéíïòóúü äöüßé æøåéèüöäóòô"
    " åäöéüšž áðéíóúýþæöø äöõüšž áéèêëíïóöúûü âêîôûáéíóúàèìòùïëöÿý",
    "cp1250": "áčďéěíňóřšťúůýžäöü áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ",
    "cp1254": "âçğıîöşûüİ",
    "cp1257": "āčēģīķļņšūž ąčęėįšųūž",
}
# Spellings that fit a Western alphabet, but no Western name: Petroviæ, Kamiñski, Dvoøák, Nìmec.
_UNWESTERN = re.compile(
    r"i[æè]\b|[aá]è\b|\bè[aeiouáí]|[aoá]è[aeiouáík]|[aeiouáéí]ø|ø[áíé]|[ìù]\w|ñ[^aeiouáéíóú]"
    r"|œ(?![uit]|lle)|ÿ[nm]i|õs?\b|ã[^eos\W]|ðlu|ýl[md]|\bþa[hf]"
)
# In a word, these are letters of another code page rather than signs.
_WORD = re.compile(r"(?:[^\W\d_]|[£¥¯¿×÷\x8d\x8f\x9d])+")
_FEWEST_LETTERS = 3
# Cyrillic and Greek, the commonest first.
_OTHER_SCRIPTS = ("cp1251", "cp1253", "koi8-r")


def checked_text(data: bytes, encoding: str | None) -> tuple[str, list[Notice]]:
    """A whole file as text, with a warning if no encoding is named and it looks garbled."""
    text = decode(data, encoding).replace("\ufeff", "")
    if encoding is not None or is_utf8(data):
        return text, []
    return text, garbling_notices(enumerate(data.splitlines(), 1))


def garbling_notices(lines: Iterable[tuple[int, bytes]]) -> list[Notice]:
    """A warning if these names, or lines of names, look garbled. Each comes with its line."""
    suspects = [
        (number, word, _code_pages(data, word))
        for number, data in lines
        if not is_utf8(data) and (word := _garbled_word(decode(data)))
    ]
    votes = Counter(page for _, _, pages in suspects for page in pages)
    if not votes:
        return []
    page = max(votes, key=votes.__getitem__)
    number, word = next((number, word) for number, word, pages in suspects if page in pages)
    meant = _as_bytes(word).decode(page, "replace")
    message = (
        f'the names look garbled, such as "{word}"; if that is "{meant}", give --encoding {page},'
        " or else the file's own code page"
    )
    return [Notice(message, (number,))]


def _garbled_word(text: str) -> str | None:
    for word in _words(text):
        if _is_foreign_script(word) or not _fits(word, "cp1252") or _UNWESTERN.search(word.lower()):
            return word
    return None


def _code_pages(data: bytes, garbled: str) -> list[str]:
    """The code pages in which these bytes are words, and the garbled word is another one."""
    if any(map(_is_foreign_script, _words(decode(data)))):
        return [page for page in _OTHER_SCRIPTS if _is_well_cased(data, page)] or ["cp1251"]
    return [
        page
        for page in _ALPHABETS
        if _as_bytes(garbled).decode(page, "replace") != garbled
        and "\ufffd" not in (text := data.decode(page, "replace"))
        and all(_fits(word, page) for word in _words(text))
    ]


def _is_well_cased(data: bytes, page: str) -> bool:
    """In the wrong one of these code pages, capitals turn up in the middle of words."""
    text = data.decode(page, "replace")
    is_cased = all(word.istitle() or word.isupper() or word.islower() for word in _words(text))
    return is_cased and "\ufffd" not in text


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if len(word) > 1 and not word.isascii()]


def _is_foreign_script(word: str) -> bool:
    return len(word) >= _FEWEST_LETTERS and not any(letter.isascii() for letter in word)


def _fits(word: str, page: str) -> bool:
    letters = {letter if letter == "İ" else letter.lower() for letter in word if letter > "\x7f"}
    return any(letters.issubset(alphabet) for alphabet in _ALPHABETS[page].split())


def _as_bytes(word: str) -> bytes:
    """Undoes `decode`, which passes on the five bytes that Windows-1252 leaves undefined."""
    return b"".join(
        letter.encode("cp1252", "ignore") or letter.encode("latin-1", "replace") for letter in word
    )
