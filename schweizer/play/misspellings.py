"""A misspelt key must not pass for a setting that took effect."""

from collections.abc import Collection, Iterable

from schweizer.errors import InputError
from schweizer.errors.wording import listed
from schweizer.formats.spelling import did_you_mean


def require_known(
    keys: Iterable[str], known: Collection[str], where: str, noun: str = "key"
) -> None:
    for key in keys:
        if key not in known:
            advice = did_you_mean(key, known) or f"; it has {listed(known, 30) or 'none'}"
            raise InputError(
                '{where} has no {noun} "{key}"{advice}',
                code="unknown-key",
                where=where,
                noun=noun,
                key=key,
                advice=advice,
            )
