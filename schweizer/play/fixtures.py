"""The open pairings of a round, as games ready to be played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from schweizer.errors import InputError, Notice
from schweizer.errors.wording import phrase
from schweizer.formats.pgn.writer import RecordWriter
from schweizer.formats.spelling import did_you_mean, edit_distance, name_key
from schweizer.model.games import Game
from schweizer.play.books.openings import Book
from schweizer.play.books.positions import Opening
from schweizer.play.engines.config import EnginesFile
from schweizer.play.engines.setup import Engine
from schweizer.play.game import Fixture
from schweizer.play.journal import Unplayed
from schweizer.play.referee import Adjudication


def engines_of(
    players: Iterable[str], names: Mapping[str, str], file: EnginesFile
) -> dict[str, Engine]:
    """A renamed player's engine goes by the new name or, failing that, by the latest old one."""
    listed = set(map(name_key, file.names))
    spellings: dict[str, list[str]] = defaultdict(list)
    for spelling, name in names.items():
        spellings[name].insert(0, spelling)
    found, missing = {}, []
    for name in players:
        keys = map(name_key, (name, *spellings[name]))
        if key := next((key for key in keys if key in listed), None):
            found[name] = key
        else:
            missing.append(name)
    if missing:
        spare = [name for name in file.names if name_key(name) not in found.values()]
        advice = did_you_mean(missing[0], spare) or "; add an entry, or %remove the player"
        raise InputError(
            "there is no engine for {missing:quoted}{advice}",
            code="engine-missing",
            missing=missing,
            advice=advice,
        )
    engines = {name_key(engine.name): engine for engine in file.engines(set(found.values()))}
    return {name: engines[key] for name, key in found.items()}


def stand_ins(engines: Mapping[str, Engine], listed: Iterable[str]) -> Iterator[Notice]:
    """For each renamed player who still has the engine of a former name."""
    used = {name_key(engine.name) for engine in engines.values()}
    unused = [name for name in listed if name_key(name) not in used]
    for player, engine in engines.items():
        if name_key(player) != name_key(engine.name):
            unused.sort(key=lambda name: edit_distance(name_key(name), name_key(player)))
            yield Notice(
                'the engines file has no "{name}", so the old engine "{old}" plays on under that'
                " name{unused}",
                is_warning=bool(unused),
                code="old-engine-plays-on",
                name=player,
                old=engine.name,
                unused=phrase("; it has an unused entry for {names:quoted}", names=unused[:])
                if unused
                else "",
            )


def fixture_for(
    unplayed: Unplayed,
    writer: RecordWriter,
    engines: Mapping[str, Engine],
    book: Book | None,
    adjudication: Adjudication,
) -> Fixture:
    game = unplayed.game
    paired = Game(game.white, game.black, board=game.board, revision=unplayed.revision)
    tags = writer.tags(paired, game.round)
    opening = book[unplayed.opening] if book else Opening()
    sides = engines[game.white], engines[game.black]
    return Fixture(tags | {"Game": str(game.place)}, *sides, opening, adjudication)
