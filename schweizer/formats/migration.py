"""The files that earlier releases accepted and wrote: UTF-16, and several encodings in one.

Each must give the names that it gave then, so these rules never change.
"""

import re
from collections.abc import Iterator
from typing import BinaryIO

from schweizer.formats.encoding import decode, is_utf8

CHUNK_SIZE = 2**19
# A longer line is no name, and is not held whole.
_LONGEST_LINE = 2**20

# A change of encoding is recognised from at most this many bytes.
_EVIDENCE = 128
_BYTE_ORDER_MARKS = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
# PowerShell's >> appends UTF-16 with no byte order mark.
_UTF_16 = re.compile(
    rb"\xff\xfe(?=(?:.[^\0]){0,40}[\t-~]\0)|\xfe\xff(?=(?:[^\0].){0,40}\0[\t-~])|(?:[\t-~]\0){4}",
    re.DOTALL,
)
_EIGHT_BIT = re.compile(rb'[\0\r\n\xbf][ \t]*(?:\[[A-Za-z]+[ \t]+"|%[A-Za-z]{3,}[ \t"])')
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}
_MARK = "\ufeff".encode()
_BETWEEN_VALUES = re.compile(rb'([\r\n]|"\]|(?<![\x80-\xff])%s)' % _MARK)


def without_utf16(stream: BinaryIO) -> Iterator[tuple[bytes, bool]]:
    """The stream in parts, each with whether it was UTF-16, in which case it is now UTF-8.

    The other parts are as found, and end where lines do.
    """
    held = stream.read(_EVIDENCE)
    codec = "utf-16-be" if re.match(rb"(?:\0[\t-~]){4}", held) else _BYTE_ORDER_MARKS.get(held[:2])
    ahead = stream.read(CHUNK_SIZE)
    while True:
        held += ahead
        ahead = ahead and stream.read(CHUNK_SIZE)
        reserve = _EVIDENCE if ahead else 0
        while len(held) > reserve:
            length, following = _utf16(held, codec, reserve) if codec else _eight_bit(held, reserve)
            part, held = held[:length], held[length:]
            if codec:
                part = part.decode(codec, "surrogatepass").encode("utf-8", "surrogatepass")
            if part:
                yield part, codec is not None
            if following == codec:
                break
            codec = following
        if not ahead:
            break
    if held:
        # Half a character, which a crash has left.
        yield held, False


def may_be_mixed(data: bytes) -> bool:
    """Whether any letter in it could be UTF-8."""
    return not data.decode("utf-8", "ignore").isascii()


def unmixed(data: bytes, page: str | None) -> str:
    """UTF-8, or else `page`, line by line and tag by tag. With none, a stray byte is cp1252."""
    if page is not None:
        return "".join(decode(part, page).text for part in _BETWEEN_VALUES.split(data))
    text = data.decode("utf-8", "surrogateescape")
    return re.sub("[\udc80-\udcff]+", lambda strays: strays[0].translate(_STRAY_BYTES), text)


def has_utf8_value(data: bytes, page: str | None) -> bool:
    """Whether `unmixed` finds UTF-8 in a tag or a command.

    Elsewhere it may be chance, as in a comment's "Weiß…", and so it is next to a stray byte.
    """
    values = re.findall(rb'(?:\[\w+\s*"|%[A-Za-z])[^\r\n\]]*', data.replace(_MARK, b""))
    if page is None:
        values = re.findall(rb"[\x80-\xff]+", b" ".join(values))
    return any(not value.isascii() and is_utf8(value) for value in values)


def _eight_bit(data: bytes, reserve: int) -> tuple[int, str | None]:
    """How many of the leading bytes are surely not UTF-16, and the codec of what follows them."""
    if b"\0" in data and (start := _UTF_16.search(data)):
        return start.start(), _BYTE_ORDER_MARKS.get(start[0], "utf-16-le")
    if not reserve:
        return len(data), None
    limit = len(data) - reserve
    end = data.rfind(b"\n", 0, limit) + 1 or data.rfind(b"\r", 0, limit) + 1
    if not end and limit > _LONGEST_LINE:
        # Before a letter of UTF-8, and not within it.
        end = next((at for at in range(limit, limit - 4, -1) if data[at] & 0xC0 != 0x80), limit)
    return end, None


def _utf16(data: bytes, codec: str, reserve: int) -> tuple[int, str | None]:
    """How many of the leading bytes are surely in `codec`, and the codec of what follows them."""
    other = "utf-16-be" if codec == "utf-16-le" else "utf-16-le"
    length = (len(data) - reserve) & ~1
    following: str | None = codec
    if end := _EIGHT_BIT.search(data):
        # The mark that began this run is part of it, even if it was only two stray bytes.
        last_zero = max(
            data.rfind(b"\0", 0, end.start() + 1), 0 if data[:2] in _BYTE_ORDER_MARKS else -1
        )
        length, following = (last_zero + 2) & ~1, None
    for mark in re.finditer("\ufeff".encode(other), data[:length]):
        if mark.start() % 2 == 0:
            return mark.start(), other
    last_unit = data[max(length - 2, 0) : length].decode(codec, "surrogatepass")
    if following == codec and reserve and "\ud800" <= last_unit < "\udc00":
        length -= 2
    return length, following
