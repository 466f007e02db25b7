import json
from unittest.mock import Mock

import pytest

from schweizer.errors import InputError
from schweizer.model.games import Result
from schweizer.play.referee import Verdict
from tests.helpers import entrants, games, story, warnings
from tests.play.helpers import cuts, finished_games, tournament_in, write_engines
from tests.play.instant import run


def add(path, text):
    with path.open("a", encoding="utf-8") as stream:
        stream.write(text)


def openings(path):
    return [(g.headers["White"], g.next().san()) for g in finished_games(path)]


def test_the_engines_enter_a_new_file_and_play_to_the_end(path):
    tournament = run(path, rounds=2)
    assert story(tournament) == ["A>C D<B É 5%", "D<A B>É 5% C"]
    assert tournament == tournament_in(path)
    assert not tournament.notices


@pytest.mark.parametrize("text", ["", '%Rounds "1"', '%group "g" "A" "C"\r\n'])
def test_the_engines_enter_a_file_with_no_players(path, text):
    path.write_bytes(text.encode())
    assert len(run(path, rounds=1).players) == 5
    assert path.read_bytes().startswith(text.encode())


def test_rounds_stops_early_or_goes_on_and_a_finished_event_is_left_alone(path):
    path.write_text('%Rounds "2"\n' + entrants("ABCD"))
    assert [len(run(path, rounds=n).rounds) for n in (1, None, 3)] == [1, 2, 3]
    before = path.read_bytes()
    run(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "rounds", "message"),
    [
        (entrants("AB"), None, "t.pgn: the event has no end"),
        (entrants("AX"), 1, 'e.toml: there is no engine for "X"'),
        ("My shopping list\n", 1, "no PGN tournament"),
    ],
)
def test_nothing_is_written_before_an_error(path, text, rounds, message):
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        run(path, rounds=rounds)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("settings", "games"),
    [('"dutch"\n%Rounds "3"', [2] * 3), ('"roundrobin"', [2] * 5), ('"knockout"', [1, 2, 1])],
)
def test_every_system_is_played_to_its_end(path, settings, games):
    path.write_text(f"%System {settings}\n")
    tournament = run(path)
    assert [len(round_.games) for round_ in tournament.rounds] == games
    assert "*" not in "".join(story(tournament))
    assert not warnings(tournament)


@pytest.mark.parametrize("games_per_pair", [1, 2])
def test_a_knock_out_plays_its_tie_breaks_and_resumes_among_them(path, games_per_pair):
    def level_at_first(fixture):
        return (
            Verdict(Result.DRAW, "Level") if int(fixture.tags["Game"]) <= games_per_pair else None
        )

    head = f'%System "knockout"\n%GamesPerPair "{games_per_pair}"\n' + entrants("BAC")
    path.write_text(head)
    tournament = run(path, level_at_first)
    assert [len(round_.games) for round_ in tournament.rounds] == [2 * games_per_pair] * 2
    assert tournament.rounds[1].present == {"A", "B"}
    whole = path.read_text()
    for size in cuts(head, whole, 37):
        path.write_text(whole[:size])
        run(path, level_at_first)
        assert path.read_text().strip() == whole.strip(), size


def test_both_games_of_a_meeting_share_an_opening(path):
    path.write_text('%GamesPerPair "2"\n' + entrants("ABCD"))
    run(path, rounds=2)
    assert [move for _, move in openings(path)] == [f"{f}4" for f in "aabbccdd"]


def test_a_game_that_ended_out_of_turn_does_not_cost_another_its_opening(path):
    path.write_text('%GamesPerPair "4"\n' + entrants("AB"))
    run(path, rounds=1)
    records = path.read_text().split("[Event ")
    path.write_text("[Event ".join(records[:5] + records[7:8]))
    run(path, rounds=1)
    assert openings(path) == [("A", "b4"), ("A", "a4"), ("B", "a4"), ("B", "b4")]


def test_pairings_made_by_hand_are_played_as_they_stand(path):
    path.write_text(entrants("ABCD") + games("B*A", 1) + '%remove "D"\n')
    assert story(run(path, rounds=1)) == ["B<A"]


@pytest.mark.parametrize("in_an_editor", [False, True])
def test_lines_added_during_a_round_count_from_the_next(path, in_an_editor):
    path.write_text(entrants("ABCD"))

    def edit(fixture):
        lines = '%remove "D"\n%rename "A" "Z"\n%new "Late"'
        if (fixture.tags["Round"], fixture.tags["Board"]) == ("1", "2"):
            write_engines(path.parent, ["A", "B", "C", "Late"])
            if in_an_editor:
                path.with_name("saved").write_text(path.read_text() + lines)
                path.with_name("saved").replace(path)
            else:
                add(path, lines)
        elif fixture.tags["Round"] == "2":
            with pytest.raises(OSError, match="another `schweizer play`"):
                run(path, rounds=2)

    tournament = run(path, edit, rounds=2)
    assert story(tournament)[0] == "Z>C D<B"
    assert tournament.rounds[1].present == {"Z", "B", "C", "Late"}


def test_a_game_is_appended_without_reading_the_file(path, monkeypatch):
    reads = []
    for count in (1, 20):
        path.write_text(f'%GamesPerPair "{count}"\n' + entrants("AB"))
        inode, opened, original = path.stat().st_ino, [], type(path).open
        with monkeypatch.context() as patch:
            patch.setattr(
                type(path),
                "open",
                lambda p, mode="r", log=opened, real=original: log.append(mode) or real(p, mode),
            )
            run(path, rounds=1)
        reads.append(opened.count("rb"))
        assert path.stat().st_ino == inode
    assert reads[0] == reads[1]


def test_entries_that_do_not_play_are_not_judged(path):
    entries = [{"name": name, "command": "x"} for name in ("A", "B", "Old", "Old")]
    path.with_name("e.toml").write_text(json.dumps([*entries, {"name": "P", "ponder": True}]))
    path.write_text(entrants("AB"))
    assert story(run(path, rounds=1, overrides={"depth": 1})) == ["A>B"]
    path.write_text(entrants(["A", "Old"]))
    with pytest.raises(InputError, match='two engines are named "Old"'):
        run(path, rounds=1, overrides={"depth": 1})


def said(observer):
    return {
        n.message: n.is_warning for call in observer.notices.call_args_list for n in call.args[0]
    }


def test_a_rename_that_the_engines_file_does_not_follow_is_warned_of(path):
    write_engines(path.parent, ["A", "B", "Z", "A v2.0"])
    path.write_text('%new "A"\n%new "B"\n%rename "A" "A 2.0"\n')
    run(path, observer=(observer := Mock()), rounds=1)
    assert said(observer) == {
        'the engines file has no "A 2.0", so the old engine "A" plays on under that name; it has an'
        ' unused entry for "A v2.0" and "Z"': True
    }


def test_a_late_entrant_gets_the_rating_of_the_engines_file(path):
    path.write_text('%new "A"\n%new "B"\n')
    run(path, rounds=1)
    engines = path.with_name("e.toml")
    engines.write_text(engines.read_text().replace("command", "rating = 2900\ncommand"))
    add(path, '%new "C"\n%new "D" "2100"\n')
    tournament = run(path, rounds=2)
    assert [player.rating for player in tournament.players] == [None, None, 2900, 2100]
    assert '"2900"]' in path.read_text()


@pytest.mark.parametrize("games", [3, 4])
def test_a_cup_that_one_opening_could_decide_is_warned_of(path, games):
    path.write_text(f'%System knockout\n%GamesPerPair {games}\n%new "A"\n%new "B"\n')
    run(path, observer=(observer := Mock()))
    assert any("odd number of games" in text for text in said(observer)) is (games == 3)
