"""Random events to the order of a pairing engine's `-g`: from a configuration, or like a model."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from schweizer.errors import InputError, LimitError
from schweizer.formats.pgn.commands.escapes import read_settings
from schweizer.formats.spelling import did_you_mean
from schweizer.formats.trf.layout import MAX_NUMBER
from schweizer.formats.trf.scoring import ScoringLines
from schweizer.model.arguments import MAX_ROUNDS, in_points, points_value, whole
from schweizer.model.games import ByeKind, Result
from schweizer.model.players import Player
from schweizer.model.settings import Settings
from schweizer.model.tournament import Tournament
from schweizer.simulation.events import Rates, play_out, with_strengths


class Recipe(NamedTuple):
    players: list[Player]
    settings: Settings
    rates: Rates


def _one_in(text: str) -> float:
    """The chance that a rate stands for: the larger the rate, the rarer."""
    try:
        rate = float(text)
    except ValueError:
        rate = 0
    if not rate >= 1:
        raise ValueError("a number from 1")
    return 1 / rate


def _in_thousand(text: str) -> float:
    rate: int = whole("rate", 0, 1_000).parse(text)
    return rate / 1_000


_POINTS = points_value("points").parse
_RATING = whole("rating", 0, 9_999).parse
_KEYS: dict[str, Callable[[str], Any]] = {
    "PlayersNumber": whole("count", 2, 10**18).parse,
    "RoundsNumber": whole("count", 1, 10**18).parse,
    "DrawPercentage": whole("share", 0, 100).parse,
    "ForfeitRate": _one_in,
    "RetiredRate": _one_in,
    "HalfPointByeRate": _one_in,
    "HighestRating": _RATING,
    "LowestRating": _RATING,
    "PointsForWin": _POINTS,
    "PointsForDraw": _POINTS,
    "PointsForLoss": _POINTS,
    "PointsForZPB": _POINTS,
    "PointsForForfeitLoss": _POINTS,
    "PointsForPAB": _POINTS,
}
_SCORING = "WW BW WD BD WL BL ZPB HPB FPB PAB FW FL"
# JaVaFo's own. The last three have no effect here.
_JAVAFO_KEYS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("HPBRate", "ZPBRate", "FPBRate"), _in_thousand),
    **{f"{key}Points": _POINTS for key in _SCORING.split()},
    **dict.fromkeys(("QuickgameRate", "Groups", "Separator"), whole("count", 0, 9_999).parse),
}
_LIMITS = {"PlayersNumber": MAX_NUMBER, "RoundsNumber": MAX_ROUNDS}


def read_configuration(text: str) -> dict[str, Any]:
    """The `Key=Value` lines of bbpPairings' generator, or of JaVaFo's. A line may be a comment.

    ForfeitRate is one game in so many to the first, and so many in a thousand to the second.
    """
    lines = text.splitlines()
    keys = _KEYS | _JAVAFO_KEYS
    given = {content.partition("=")[0].strip() for content in lines}
    if given & _JAVAFO_KEYS.keys() and not given & {"HalfPointByeRate", "RetiredRate"}:
        keys["ForfeitRate"] = _in_thousand
    values = {}
    for line, content in enumerate(lines, 1):
        key, _, value = (part.strip() for part in content.partition("="))
        if not content.strip() or key.startswith("#"):
            continue
        if key not in keys:
            raise InputError(
                '"{key}" is no key of the generator{hint}',
                line,
                code="unknown-generator-key",
                key=key[:40],
                hint=did_you_mean(key, keys),
            )
        try:
            values[key] = keys[key](value)
        except ValueError as error:
            raise InputError(
                '{key} must be {wanted}, not "{value}"',
                line,
                code="bad-generator-value",
                key=key,
                wanted=error,
                value=value[:40],
            ) from None
        if key in _LIMITS and values[key] > _LIMITS[key]:
            raise LimitError(
                "{key} may be {limit} at most",
                line,
                code="generator-limit",
                key=key,
                limit=_LIMITS[key],
            )
    return values


def recipe_from(configuration: Mapping[str, Any], rng: random.Random) -> Recipe:
    """What the configuration leaves out is drawn by lot, except for the points."""

    def between(lowest: int, highest: int) -> int:
        return lowest + int(rng.random() * (highest - lowest + 1))

    size = configuration.get("PlayersNumber") or between(15, 60)
    drawn = {
        # In a longer event the Dutch rules would often leave no pairing.
        "RoundsNumber": min(between(5, 11), size // 2),
        "DrawPercentage": between(10, 50),
        "ForfeitRate": 1 / between(6, 30),
        "RetiredRate": 1 / between(10, 100),
        "HalfPointByeRate": 1 / between(5, 50),
        "HighestRating": max(between(2400, 2800), configuration.get("LowestRating", 0)),
        "LowestRating": min(between(1400, 2300), configuration.get("HighestRating", 9_999)),
    }
    values: dict[str, Any] = {**drawn, **configuration}
    lowest, highest = values["LowestRating"], values["HighestRating"]
    if lowest > highest:
        raise InputError("LowestRating is above HighestRating", code="generator-ratings")
    ratings = sorted((between(lowest, highest) for _ in range(size)), reverse=True)
    players = [Player(f"Player {n:04}", rating or None) for n, rating in enumerate(ratings, 1)]
    rates = Rates(
        draws=values["DrawPercentage"] / 100,
        forfeits=values["ForfeitRate"],
        byes=values["HalfPointByeRate"] / values["RoundsNumber"],
        withdrawals=values["RetiredRate"],
    )
    if not values.keys().isdisjoint(("HPBRate", "ZPBRate", "FPBRate")):
        half, zero, full = (values.get(f"{kind}PBRate", 0) for kind in "HZF")
        byes = half + zero + full
        rates = replace(
            rates, byes=byes, half_byes=half / (byes or 1), full_byes=full / (byes or 1)
        )
    return Recipe(players, _javafo_settings(values) or _settings(values), rates)


def _javafo_settings(values: Mapping[str, Any]) -> Settings | None:
    """Its keys for points are those of a TRF's XXS line."""
    given = [key for key in _SCORING.split() if f"{key}Points" in values]
    if not given:
        return None
    if mixed := [key for key in values if key.startswith("PointsFor")]:
        raise InputError(
            "{key} is a key of bbpPairings and {other_key} one of JaVaFo; give the points one way",
            code="generator-points-twice",
            key=mixed[0],
            other_key=f"{given[0]}Points",
        )
    scoring = ScoringLines()
    scoring.read("XXS", " ".join(f"{k}={in_points(values[f'{k}Points'])}" for k in given), 0)
    return replace(read_settings(scoring.directives()), rounds=values["RoundsNumber"])


def _settings(values: Mapping[str, Any]) -> Settings:
    win, draw, loss = Settings().points
    points = (
        values.get("PointsForWin", win),
        values.get("PointsForDraw", draw),
        values.get("PointsForLoss", loss),
    )
    if sorted(points, reverse=True) != list(points) or points[0] == points[2]:
        raise InputError(
            "a win must be worth more than a loss, and a draw lies between them",
            code="generator-points",
        )
    # A TRF has one value for both, so either key sets the other too.
    unplayed = values.get("PointsForZPB", values.get("PointsForForfeitLoss", 0))
    return Settings(
        rounds=values["RoundsNumber"],
        points=points,
        bye_points=values.get("PointsForPAB"),
        half_bye_points=points[1],
        absence_points=unplayed,
        forfeit_points=values.get("PointsForForfeitLoss", unplayed),
    )


def recipe_like(model: Tournament) -> Recipe:
    """The model's players and settings, and its shares of draws, forfeits, byes and leavers."""
    games = [game for round_ in model.rounds for game in round_.games]
    if not games:
        raise InputError("this model has no games to take after", code="generator-model-empty")
    forfeits = sum(game.result.is_forfeit for game in games)
    draws = sum(game.result is Result.DRAW for game in games)
    byes = sum(bye.kind is ByeKind.HALF_POINT for round_ in model.rounds for bye in round_.byes)
    leavers = sum(not player.active for player in model.players)
    rates = Rates(
        draws=draws / max(len(games) - forfeits, 1),
        forfeits=forfeits / len(games),
        byes=byes / len(model.players) / len(model.rounds),
        withdrawals=leavers / len(model.players),
    )
    players = [replace(player, active=True) for player in model.players]
    return Recipe(players, replace(model.settings, rounds=len(model.rounds)), rates)


def random_event(recipe: Recipe, name: str, rng: random.Random) -> Tournament:
    """Raises PairingError if a round has no legal pairing."""
    start = Tournament(players=(), settings=recipe.settings, event=name)
    return play_out(start, with_strengths(recipe.players, "good", rng), recipe.rates, rng)
