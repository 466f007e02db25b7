"""A program written against version 2, with all that its docs/api.md lists.

It is run in an empty folder, and printed program.txt. It prints no wording, which may change.
"""

import io
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import schweizer
from schweizer import ByeKind, Event, PostedGame, Result

# What the page lists for each class.
ATTRIBUTES = {
    schweizer.Tournament: "players rounds next_round event site notices",
    schweizer.Player: "name rating active profile",
    schweizer.Profile: "title fide_id federation born sex club",
    schweizer.Round: "number games byes",
    schweizer.Game: "white black result board",
    schweizer.Bye: "player kind board",
    schweizer.Pairing: "round boards bye bye_costs other_byes cost seed notices",
    schweizer.Board: "number white black game_count costs cost",
    schweizer.PostedRound: "number games open_games byes",
    schweizer.PostedGame: "round board white black result place game_count label",
    schweizer.Change: "round before after lines notices backup",
    schweizer.Standings: "players notices",
    schweizer.Standing: "rank name points tiebreaks withdrawn reached",
    schweizer.Award: "name category place prize money",
    schweizer.Ratings: "method players notices",
    schweizer.RatedPlayer: "name rating elo games points details",
    schweizer.Explanation: "round text notices boards alternatives",
    schweizer.Alternative: "opponent extra_cost boards_changed",
    schweizer.Finding: "round kind detail",
    schweizer.Notice: "message lines is_warning",
}
RESULTS = (
    *("WHITE_WINS", "DRAW", "BLACK_WINS", "WHITE_WINS_BY_FORFEIT", "BLACK_WINS_BY_FORFEIT"),
    *("DOUBLE_FORFEIT", "OPEN", "ONLY_WHITE_DRAWS", "ONLY_BLACK_DRAWS", "BOTH_LOSE"),
)
LIST = """Name,Rating,Sex
Åse Brekkan,2100,w
Bram Oudekerk,2000,m
Cleo Vantongel,1900,w
Dario Pellam,1800,m
Edda Rimmel,1700,w
Falk Osterby,,m
"""


def attribute(thing, name):
    value = getattr(thing, name)
    if name in ("message", "text", "detail"):
        assert isinstance(value, str) and value
        return "..."
    if name == "notices":
        assert all(isinstance(notice, schweizer.Notice) for notice in value)
        return "..."
    return shown(value)


def shown(value):
    """A number shows its type, but not the digits that depend on the machine or on padding."""
    if isinstance(value, Result | ByeKind):
        return value.name
    for class_, names in ATTRIBUTES.items():
        if isinstance(value, class_):
            return f"{class_.__name__}({' '.join(attribute(value, n) for n in names.split())})"
    if hasattr(value, "items"):
        return f"{{{', '.join(f'{key}: {shown(own)}' for key, own in sorted(value.items()))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, Decimal):
        return f"D{value.normalize():f}"
    if isinstance(value, Fraction):
        return f"F{value}"
    if isinstance(value, float):
        return f"{value:z.1f}"
    return value.name if isinstance(value, Path) else repr(value)


def show(label, value):
    for item in value if isinstance(value, list | tuple) and value else [value]:
        print(f"{label}: {shown(item)}")


def refused(label, class_, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except class_ as error:
        assert isinstance(error, schweizer.SchweizerError) and attribute(error, "message")
        print(f"{label}: {class_.__name__}")
        return error
    raise AssertionError(f"{label} went through")


def names():
    show("results", {name: Result[name].value for name in RESULTS})
    kinds = ByeKind.ALLOCATED, ByeKind.FULL_POINT, ByeKind.HALF_POINT, ByeKind.ZERO_POINT
    show("byes", {kind.name: kind.value for kind in kinds})
    assert issubclass(schweizer.ChangedError, schweizer.InputError)
    assert issubclass(schweizer.EventOverError, schweizer.PairingError)
    assert issubclass(schweizer.InternalError, schweizer.SchweizerError)


def entries():
    event = Event.create(path="cup.pgn", name="Lantern Cup", system="swiss", rounds=4)
    Path("list.csv").write_bytes(LIST.encode())
    show("enter_list", event.enter_list(source="list.csv"))
    show("enter_list", event.enter_list(b"Name,Rating\nGita Marwen,1600\n"))
    profile = {"title": "CM", "id": "99000001", "federation": "NOR", "born": "1990-04-02"}
    show("enter", event.enter(name="Hugo Tessel", rating=1850, sex="m", club="Quay", **profile))
    for line in (
        ("bye", "Gita Marwen", 2, 0.5),
        ("Place", "Lanternby"),
        ("Category", "Women", "sex=w"),
        ("Prizes", "Overall", 100, "Book"),
        ("Prizes", "Women", 50),
        ("remove", "Edda Rimmel"),
    ):
        show("add", event.add(*line))
    show("retract", event.retract("remove", "Edda Rimmel"))
    show("start_list", {player.number: player.name for player in event.start_list()})
    refused("boards", schweizer.InputError, event.boards)
    return event


def edits(event):
    show("pair", event.pair(round=1))
    refused("pair", schweizer.ChangedError, event.pair, round=1)
    wishes = {"swap": [("Bram", "Cleo")], "reverse": ["Åse"], "move": [("Åse", 7)], "round": 1}
    show("dry run", preview := event.amend(**wishes, dry_run=True))
    show("amend", event.amend(**wishes, expected=preview))
    show("undo", event.undo(expected=event.boards()))
    event.pair()
    show("boards", posted := event.boards(round=1))
    first, second, *others = posted.games
    show("enter_result", event.enter_result(game=first, result=Result.WHITE_WINS))
    refused("enter_result", schweizer.ChangedError, event.enter_result, first, "0-1")
    form = second.round, second.board, second.white, second.black, second.result.value, second.place
    show("from a form", event.enter_result(PostedGame(*map(str, form)), "1/2"))
    show("enter_results", event.enter_results(dict.fromkeys(others, Result.BLACK_WINS)))
    show("pair", event.pair())
    show("absent", event.amend(absent=["Falk"]))
    event.enter_results(dict.fromkeys(event.boards().open_games, "1-0"))
    event.pair()
    event.enter_result(event.boards().games[0], "1-0")
    refused("undo", schweizer.InputError, event.undo)
    show("forced undo", event.undo(force=True))


def questions(event):
    show("tournament", event.tournament)
    show("standings", event.standings().players)
    show("standings", event.standings(round=1, category="Women"))
    show("prizes", event.prizes())
    show("ratings", event.ratings(method="elo", initial=1500))
    show("ratings", event.ratings(anchor={"Åse Brekkan": 2000}))
    show("explain", event.explain())
    show("explain one", event.explain("Hugo", round=1))
    show("explain two", event.explain("Åse", "Bram"))
    assert "BH" in event.explain_tiebreaks(name="Hugo", round=1)
    assert event.to_bytes() == Path("cup.pgn").read_bytes()
    assert "###" in event.to_trf() and "###" not in event.to_trf(comments=False)
    show("to_trf", [line.rstrip() for line in event.to_trf().splitlines() if line[:3] == "001"])
    assert (gaps := event.rating_gaps()) and all(isinstance(gap, str) for gap in gaps)


def another_file(event):
    pairing = schweizer.pair_round(schweizer.read_tournament("cup.pgn"))
    show("pair_round", pairing)
    schweizer.write_round(pairing, stream := io.BytesIO())
    both = event.to_bytes() + stream.getvalue()
    show("written", Event(both).boards(3).games)
    show("stream", schweizer.read_tournament(io.BytesIO(both)).next_round)
    show("write_round", schweizer.write_round(pairing=pairing, target="round.pgn"))
    assert Path("round.pgn").read_bytes() == stream.getvalue()
    Path("round.pgn").write_bytes(b'%new "Ilka Norrin"\n')
    show("write_round", schweizer.write_round(pairing, Path("round.pgn")))


def in_memory(system):
    event = Event.create(system=system)
    for index, name in enumerate(("Arden", "Brook", "Corin", "Dale")):
        event.enter(name, 2000 - index)
    return event


def other_systems():
    show("pair_all", (event := in_memory("roundrobin")).pair_all())
    for number in (1, 2):
        event.enter_results(dict.fromkeys(event.boards(number).games, "1-0"))
    show("check", event.check())
    show("check", Event(event.to_bytes().replace(b"roundrobin", b"swiss")).check()[0])
    event = in_memory("knockout")
    for _ in range(2):
        event.pair()
        event.enter_results(dict.fromkeys(event.boards().games, "1-0"))
    show("knock-out", event.standings())
    refused("pair", schweizer.EventOverError, event.pair)
    refused("pair", schweizer.PairingError, Event(b'%new "Arden"\n').pair)


def openings():
    game = '[Event "{}"]\n[Round "{}"]\n[White "{}"]\n[Black "Brook"]\n[Result "1-0"]\n\n1-0\n\n'
    two = game.format("Spring", 1, "Šťěpán") + game.format("Autumn", 1, "Corin")
    event = Event(source=two.encode("cp1250"), encoding="cp1250", event="Spring", strict=False)
    show("keywords", event.tournament.players)
    doubtful = b'%new "Arden"\n%new "Brook"\n%table of results\n'
    show("notice", [notice for notice in Event(doubtful).tournament.notices if notice.is_warning])
    refused("strict", schweizer.InputError, lambda: Event(doubtful, strict=True).pair())
    Path("bad.pgn").write_bytes(b'%new "Arden"\n%Rounds "many"\n')
    error = refused("read", schweizer.InputError, schweizer.read_tournament, source="bad.pgn")
    show("where", {"source": error.source, "line": error.line})
    try:
        show("missing", Event("missing.pgn").tournament)
    except OSError:
        print("missing: OSError")


names()
cup = entries()
edits(cup)
questions(cup)
another_file(cup)
other_systems()
openings()
