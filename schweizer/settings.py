"""The escape commands, each declared once, and the settings that they make."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from decimal import ROUND_CEILING, Decimal
from typing import Any, Literal, NamedTuple

MAX_PLAYERS = 10_000
MAX_ROUNDS = 1_000
MAX_NAME_LENGTH = 1_000
MAX_WEIGHT = 10**9

# Costs are whole millionths and points whole thousandths, so that every sum is exact.
COST_UNIT = 10**6
POINT = 1_000

SYSTEMS = ("swiss", "dutch", "roundrobin", "knockout")
TIEBREAKS = (
    *("BH", "BH/C1", "BH/C2", "BH/M1", "BH/M2", "SB", "SB/C1", "SB/C2", "DE"),
    *("WIN", "WON", "BPG", "BWG", "PS", "PS/C1", "ARO", "ARO/C1", "TPR", "KS"),
)
# Named sets of settings, found with `schweizer simulate`.
PRESETS: dict[str, dict[str, str]] = {
    "default": {},
    "fair": {"RankBy": "rating", "Pattern": "fold", "Colour3": "400", "ColourLimit": "400"},
}

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


Last = Literal["required", "optional", "repeats"]


class Argument(NamedTuple):
    """One value of a command. `parse` raises ValueError, saying what the value must be."""

    label: str
    parse: Callable[[str], Any]
    write: Callable[[Any], str] = str


@dataclass(frozen=True)
class Command:
    name: str
    arguments: tuple[Argument, ...]
    help: str
    default: tuple[str, ...] = ()
    last: Last = "required"

    @property
    def usage(self) -> str:
        words = [f'"{argument.label}"' for argument in self.arguments]
        if self.last == "optional":
            words[-1] = f"[{words[-1]}]"
        elif self.last == "repeats":
            words.append("...")
        return " ".join([f"%{self.name}", *words])

    def takes(self, count: int) -> bool:
        spare = count - len(self.arguments)
        return {"required": spare == 0, "optional": spare in (-1, 0), "repeats": spare >= 0}[
            self.last
        ]

    def value(self, values: tuple[Any, ...]) -> Any:
        """What a setting holds: its one value, or all of them."""
        return values if len(self.arguments) > 1 or self.last == "repeats" else values[0]

    def argument(self, position: int) -> Argument:
        return self.arguments[min(position, len(self.arguments) - 1)]


def decimal_text(value: int, unit: int) -> str:
    """A count of millionths or thousandths as the shortest exact decimal."""
    return f"{(Decimal(value) / unit).normalize():f}"


def parse_rating(text: str) -> int | None:
    if text in ("", "?", "-"):
        return None
    return round(_number(text, 0, 99_999)) or None


def _number(text: str, lowest: int, highest: int) -> Decimal:
    if _THOUSANDS.fullmatch(text):
        raise ValueError("written without the comma, which could mark thousands or decimals")
    text = text.replace(",", ".").replace("½", ".5").replace("1/2", ".5")
    if not _NUMBER.fullmatch(text) or not lowest <= Decimal(text) <= highest:
        raise ValueError(f"a number from {lowest} to {highest}")
    return Decimal(text)


def _whole(label: str, lowest: int, highest: int) -> Argument:
    def parse(text: str) -> int:
        number = _number(text, lowest, highest)
        if number != int(number):
            raise ValueError("a whole number")
        return int(number)

    return Argument(label, parse)


def _choice(*words: str) -> Argument:
    def parse(text: str) -> str:
        if text.lower() not in words:
            raise ValueError(" or ".join(f'"{word}"' for word in words))
        return text.lower()

    return Argument("|".join(words), parse)


def _parse_weight(text: str) -> int:
    return int((_number(text, 0, MAX_WEIGHT) * COST_UNIT).to_integral_value(ROUND_CEILING))


def _parse_points(text: str) -> int:
    # Hundredths, so that half of a win is still a whole number of thousandths.
    hundredths = _number(text, 0, 100) * 100
    if hundredths != int(hundredths):
        raise ValueError("a number with at most two decimals")
    return int(hundredths) * POINT // 100


def _parse_share(text: str) -> float:
    share = float(_number(text, 0, 1))
    if share not in (0, 0.5, 1):
        raise ValueError("0, 0.5 or 1")
    return share


def _parse_name(text: str) -> str:
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise ValueError(f"1 to {MAX_NAME_LENGTH} characters long")
    return text


def parse_tiebreaks(text: str) -> str:
    """One code, or several with commas, in the spelling of TIEBREAKS."""
    codes = text.upper().replace("-", "/").replace("SOLKOFF", "BH").replace(",", " ").split()
    if not codes or not set(codes) <= set(TIEBREAKS):
        raise ValueError(f"one of {', '.join(TIEBREAKS)}")
    return ",".join(codes)


def _text(label: str) -> Argument:
    return Argument(label, str)


def _name(label: str = "name") -> Argument:
    return Argument(label, _parse_name)


def _points(label: str) -> Argument:
    return Argument(label, _parse_points, lambda points: decimal_text(points, POINT))


def _setting(
    name: str, default: str, help: str, *arguments: Argument, last: Last = "required"
) -> Any:
    """A field of Settings, with the command that sets it. No default leaves the field None."""
    command = Command(name, arguments, help, tuple(default.split()), last)
    values = tuple(command.argument(i).parse(text) for i, text in enumerate(command.default))
    return field(default=command.value(values) if values else None, metadata={"command": command})


def _weight(name: str, default: str, help: str) -> Any:
    argument = Argument("weight", _parse_weight, lambda cost: decimal_text(cost, COST_UNIT))
    return _setting(name, default, help, argument)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Weights are in millionths, points in thousandths."""

    pair_repeated: int = _weight(
        "PairRepeated", "99999.9", "Each earlier meeting of a pair; each free win before a bye"
    )
    colour: int = _weight("Colour", "8", "Widening a player's gap between Whites and Blacks")
    colour2: int = _weight("Colour2", "2", "The same colour twice running")
    colour3: int = _weight("Colour3", "40", "The same colour three times running")
    colour_limit: int = _weight("ColourLimit", "0", "A gap of three between Whites and Blacks")
    score: int = _weight("Score", "25", "The squared score gap of a board, in half-points")
    score_bye: int = _weight("ScoreBYE", "200", "Each half-point of the bye above the lowest score")
    float1: int = _weight("Float1", "20", "The same float as two rounds ago")
    float2: int = _weight("Float2", "60", "The same float as in the last round")
    float3: int = _weight("Float3", "150", "The same float as in both of the last two rounds")
    rank: int = _weight("Rank", "1", "Straying from the pattern inside a score group")
    colour_rank: int = _weight("ColourRank", "0.01", "The better-ranked player repeating a colour")
    same_group: int = _weight("SameGroup", "30", "A board of two members of one %group")
    debug: int = _setting(
        "Debug", "0", "Above 0, write each board's costs as a comment", _whole("level", 0, 999)
    )
    seed: int | None = _setting(
        "Seed",
        "",
        "Draw lots among equal players; 0 draws afresh on every run",
        _whole("number", -(2**63), 2**64),
    )
    rounds: int | None = _setting(
        "Rounds", "", "Length of the event; turns on look-ahead", _whole("count", 1, MAX_ROUNDS)
    )
    games_per_pair: int = _setting(
        "GamesPerPair", "1", "Games of one pair in a round", _whole("count", 1, 1_000)
    )
    points: tuple[int, int, int] = _setting(
        "Points", "1 0.5 0", "Points for a game", _points("win"), _points("draw"), _points("loss")
    )
    bye_points: int | None = _setting(
        "ByePoints", "", "Points for the pairing-allocated bye; a win if not set", _points("points")
    )
    half_bye_points: int | None = _setting(
        "HalfByePoints",
        "",
        "Points for a half-point bye; half of a win if not set, or in the Dutch system a draw",
        _points("points"),
    )
    acceleration: str = _setting(
        "Acceleration", "none", "Virtual points in the early rounds", _choice("none", "baku")
    )
    rank_by: str = _setting(
        "RankBy", "buchholz", "Order inside a score group", _choice("buchholz", "rating")
    )
    pattern: str = _setting(
        "Pattern",
        "slide",
        "In a score group of 8: 1-5, 1-8, 1-2, or by lot",
        _choice("slide", "fold", "adjacent", "random"),
    )
    first_colour: str = _setting(
        "FirstColour", "white", "The top seed's colour in round 1", _choice("white", "black")
    )
    preset: str = _setting(
        "Preset", "default", "A named set of settings; later lines override it", _choice(*PRESETS)
    )
    system: str = _setting("System", "swiss", "The pairing system", _choice(*SYSTEMS))
    cycles: int = _setting("Cycles", "1", "Cycles of a round robin", _whole("count", 1, MAX_ROUNDS))
    tiebreak_games: int = _setting(
        "TiebreakGames",
        "4",
        "Extra games of a level knock-out meeting, before the better seed goes through",
        _whole("count", 0, 1_000),
    )
    tiebreaks: tuple[str, ...] | None = _setting(
        "Tiebreaks",
        "",
        "Tie-break order in the standings; each system has its own if not set",
        Argument("code", parse_tiebreaks),
        last="repeats",
    )
    # The commands that the file spells out, for the few rules that tell a default from a choice.
    given: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def round_win(self) -> int:
        """The points for winning every game of a round."""
        return self.points[0] * self.games_per_pair

    @property
    def is_swiss(self) -> bool:
        """Whether rounds are paired by score, in our system or in FIDE's."""
        return self.system in ("swiss", "dutch")


_ROUND = _whole("round", 1, MAX_ROUNDS)

NEW = Command(
    "new",
    (_name(), Argument("rating", parse_rating)),
    "Enter a player, or update a rating",
    last="optional",
)
RENAME = Command("rename", (_name("old name"), _name("new name")), "Make two names one player")
REMOVE = Command("remove", (_name(),), "Stop pairing a player; their results stay")
COMEBACK = Command("comeback", (_name(),), "Pair a removed player again")
BYE = Command(
    "bye",
    (_name(), _ROUND, Argument("share", _parse_share)),
    "A requested bye, worth 0 (if not given), 0.5 or 1 of a win",
    last="optional",
)
PAIR = Command("pair", (_name("white"), _name("black"), _ROUND), "Fix a board by hand")
AVOID = Command("avoid", (_name(), _name()), "No two of these players meet", last="repeats")
GROUP = Command(
    "group", (_name("label"), _name()), "Clubmates, whose meeting costs %SameGroup", last="repeats"
)

AVOID_DURING = Command(
    "AvoidDuring",
    (_whole("first round", 1, MAX_ROUNDS), _whole("last round", 1, MAX_ROUNDS), _name(), _name()),
    "No two of these players meet in these rounds",
    last="repeats",
)
VIRTUAL = Command(
    "VirtualPoints",
    (*AVOID_DURING.arguments[:2], _points("points"), _name()),
    "Acceleration by hand: extra points, for pairing only",
    last="repeats",
)
TRF_PLAYER = Command(
    "TRFPlayer",
    (
        _name(),
        _whole("number", 1, 9_999),
        *map(_text, ("sex", "title", "federation", "id", "born")),
    ),
    "A player's pairing number and FIDE data",
)
EVENT_NAME = Command("EventName", (_name(),), "The event's name, whatever the Event tags say")
TRF_HEADER = Command("TRFHeader", (_text("line"),), "A header line to be kept for TRF")

SETTING_FIELDS: dict[Command, str] = {
    f.metadata["command"]: f.name for f in fields(Settings) if f.metadata
}
COMMANDS: tuple[Command, ...] = (
    NEW,
    RENAME,
    REMOVE,
    COMEBACK,
    BYE,
    PAIR,
    AVOID,
    GROUP,
    *SETTING_FIELDS,
)
COMMANDS += (EVENT_NAME, AVOID_DURING, VIRTUAL, TRF_PLAYER, TRF_HEADER)
