"""add and retract, and the validation that every edit passes."""

from pathlib import Path

import pytest

import schweizer
from schweizer import Event, InputError
from schweizer.event.edits.lines import remove_lines
from tests.helpers import boards, entrants, games, pair, rounds, story

FILE = Path("e.pgn")
FOUR = entrants("ABCD")
ROBIN = "%System roundrobin\n" + FOUR


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        (FOUR + "%pair A B 1\n", "pair A C 1", '"A" is on two boards'),
        (FOUR + "%pair A B 3\n", "pair C B 3", '"B" is on two boards'),
        (FOUR + games("A*B C*D", 1) + "%pair A B 1\n", "pair A C 1", "two boards"),
        (FOUR + "%pair A B 3\n", "avoid A B", "must meet and must not"),
        (FOUR + "%pair A B 2\n", "bye A 2", "requested bye"),
        (FOUR + "%pair A B 1\n", "remove B", "is removed"),
        (FOUR, "pair A BYE 1", "leave no bye"),
        (FOUR + "%avoid A B\n%avoid A C\n", "avoid A D", "too few opponents"),
        (entrants("AB"), "bye A 1", "requested byes leave"),
        (FOUR + games("A*C D*B", 1), "rename A B", "both are seated"),
        (FOUR, "new ?", "cannot be a name"),
        (FOUR, "rename A ?", "cannot be a name"),
        (FOUR, "System dutch", "add %Rounds"),
        ("%System dutch\n%Rounds 5\n" + FOUR, "GamesPerPair 2", "one game a round"),
        (FOUR + "%bye A 2\n", "System knockout", "are for a Swiss"),
        (ROBIN, "bye A 2", "are for a Swiss"),
        (ROBIN, "attend 1 A", "are for a Swiss"),
        (ROBIN, "Tiebreaks BH", "Buchholz"),
        (ROBIN + rounds("A>D B>C", "D>C A>B"), "new E", "Berger table"),
        (FOUR, "table Zed 3", "nowhere else"),
        (FOUR, "table of results", "must be a number"),
        (FOUR, "remvoe A", "did you mean"),
    ],
)
def test_a_line_that_would_leave_the_event_stuck_is_refused(cli, text, words, message):
    FILE.write_text(text)
    code, _, err = cli("add", FILE, *words.split())
    assert (code, message in err, FILE.read_text()) == (1, True, text), err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FOUR, "pair A BYE 3"),
        (FOUR, "attend 1 A"),
        (entrants("AB"), "remove A"),
        (FOUR + rounds("A>B C>D"), "Rounds 1"),
        (FOUR + "%pair A B 1\n" + games("A*B C*D", 1), "remove A"),
        (FOUR + "%pair A B 1\n%pair A C 1\n", "new E"),
    ],
    ids=[
        "a bye in a later round",
        "the first of those present",
        "a withdrawal",
        "an earlier end",
        "a withdrawal from a posted board",
        "an event that is stuck already",
    ],
)
def test_a_line_that_only_makes_the_event_wait_is_accepted(cli, text, words):
    FILE.write_text(text)
    assert cli("add", FILE, *words.split()).code == 0


def test_only_those_who_attend_are_paired_and_nobody_gets_a_bye_game():
    text = entrants("ABCDEFG") + "%attend 1 A B\n%attend 1 C G\n%attend 2 D\n"
    pairing = pair(text)
    assert (boards(pairing), pairing.other_byes) == ("A-C G-B", ())
    assert boards(pair(text + "%absent 1 G")) == "A-B C"


@pytest.mark.parametrize(
    "line",
    ["%table of results", "%attend 5 people", "%tables 1 2", '%absent "open', "%atend 1 A"],
)
def test_a_line_that_only_looks_like_a_later_command_warns(cli, line):
    FILE.write_text(f"{FOUR}{line}\n")
    code, _, err = cli(FILE, "out.pgn")
    assert (code, err.startswith("e.pgn:5: warning: this line is ignored")) == (0, True)


def test_a_slip_in_a_name_is_told_but_a_version_is_not(cli):
    FILE.write_text(entrants(["Albrecht, Tim", "Heron 1.4"]))
    assert 'though "Albrecht, Tim" is entered' in cli("add", FILE, "new", "Albrect, Tim", 1988).err
    assert "is entered already" in cli("add", FILE, "comeback", "Heron").err
    assert cli("add", FILE, "new", "Heron 1.5").err == ""


@pytest.mark.parametrize("typed", ["Lind, Eva", "Lind", "7000002"])
def test_a_rating_for_a_namesake_under_a_part_of_her_name_is_told(cli, typed):
    FILE.write_text(entrants(["Lind, Eva (#7000001)", "Lind, Eva (#7000002)"]))
    err = cli("add", FILE, "new", typed, 1950).err
    assert f'"{typed}" is a new player' in err
    assert '"Lind, Eva (#7000002)"' in err


def test_a_namesake_is_found_by_her_id(cli):
    FILE.write_text(entrants(["Lind, Eva (#7000001)", "Lind, Eva (#7000002)"]))
    assert cli("explain", FILE, "7000002").out.startswith("In round 1, Lind, Eva (#7000002) has")


def test_a_bye_of_a_past_round_is_corrected(cli):
    FILE.write_text(entrants("ABC") + "%bye C 1\n")
    for words in ("pair --append", "result 1=1-0", "add bye C 1 0.5"):
        assert cli(words.split()[0], FILE, *words.split()[1:]).code == 0
    assert story(Event(FILE).tournament) == ["A>B C:½"]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_retract_is_the_inverse_of_add(codec, newline):
    data = (entrants(["Zoë", "B", "C"]) + rounds("Zoë>B C")).replace("\n", newline).encode(codec)
    event = Event(data)
    event.add("bye", "Zoë", 2, 0.5)
    event.add("Colour", 3)
    assert event.retract("BYE", "zoë").lines == ('%bye "Zoë" "2" "0.5"',)
    event.retract("color")
    assert event.to_bytes() == data


@pytest.mark.parametrize(
    "line",
    ['%player "A" "title=IM" "id=1500123"', '%RoundDates "?" "2026-03-01"', '%new "E"'],
)
def test_a_line_is_written_again_as_it_reads(line):
    command, value = line.split()[:2]
    event = Event(f"{FOUR}{line}\n".encode())
    assert event.retract(command, value.strip('"')).lines == (line,)


def test_a_player_line_that_is_glued_to_a_retracted_one_keeps_its_data():
    event = Event(f'{FOUR}%Colour "3"%player "A" "title=IM"\n'.encode())
    event.retract("Colour")
    assert event.to_bytes() == f'{FOUR}%player "A" "title=IM"\n'.encode()


@pytest.mark.parametrize(
    ("lines", "words", "left"),
    [
        ("%bye A 2\n%bye A 3\n%bye B 2\n", ["bye", "A"], "%bye B 2\n"),
        ("%bye A 2\n%bye A 3\n", ["bye", "A", "03"], "%bye A 2\n"),
        ("%rename A Z\n%bye A 2\n", ["bye", "Z"], "%rename A Z\n"),
        ('%bye "A" "2"%bye "B" "2"\n', ["bye", "A"], '%bye "B" "2"\n'),
        ("%rename A Y\n%rename Y Z\n", ["rename", "Y"], "%rename A Y\n"),
        ("%remove A ; ill\n% a remark\n", ["remove", "A"], "% a remark\n"),
    ],
    ids=["several", "a number", "an old name", "a glued line", "one of a chain", "a comment"],
)
def test_retract_removes_the_lines_that_begin_so(lines, words, left):
    event = Event((FOUR + lines).encode())
    event.retract(*words)
    assert event.to_bytes().decode() == FOUR + left


@pytest.mark.parametrize(
    ("lines", "words", "message"),
    [
        ("%bye A 2\n", ["bye", "B"], 'it has %bye "A" "2"'),
        ("%rename A Ann\n%bye Ann 2\n", ["rename", "A"], "nowhere else"),
        ("%GamesPerPair 2\n" + rounds("A>B A>B"), ["GamesPerPair"], "1 result would not count"),
        ("%Rounds 3\n%System dutch\n", ["Rounds"], "stuck"),
    ],
    ids=["no such line", "a name still in use", "a result", "a setting that is needed"],
)
def test_a_retraction_that_would_do_harm_is_refused(lines, words, message):
    event = Event((FOUR + lines).encode())
    with pytest.raises(InputError, match=message):
        event.retract(*words)
    assert event.to_bytes().decode() == FOUR + lines


def replace_last_line(event, line):
    event.file.edit(lambda e: remove_lines(e, e.file.contents.directives[-1:], [line]))


def test_a_line_is_not_replaced_by_one_that_would_be_ignored():
    event = Event(text := (FOUR + '%table "A" "2"\n').encode())
    with pytest.raises(InputError, match="Nobody"):
        replace_last_line(event, '%table "Nobody" "2"')
    assert event.to_bytes() == text


def test_a_line_that_was_ignored_can_be_written_again():
    event = Event((FOUR + '%absent "1" "A" "Nobody"\n').encode())
    replace_last_line(event, '%absent "1" "Nobody"')
    assert event.to_bytes().endswith(b'\n%absent "1" "Nobody"\n')


def club_event(**settings):
    event = schweizer.Event.create(**settings)
    for name, club in zip("ABCD", ("North", "North", "North", "South"), strict=True):
        event.enter(name, club=club)
    return event


def groups(event):
    return {label: "".join(sorted(names)) for label, names in event.tournament.rules.groups}


def test_a_player_with_a_new_club_leaves_the_group_of_the_old():
    event = club_event()
    event.add("group", "Family", "A", "D")
    event.enter_list(b"Name,Club\nA,South\nB,East\n")
    assert groups(event) == {"North": "C", "South": "AD", "East": "B", "Family": "AD"}


def test_a_retracted_entry_takes_every_line_about_the_player_along():
    event = club_event()
    event.enter("E")
    event.enter("F")
    for line in ("avoid A B", "avoid A C D", "bye A 2", "table A 3", "absent 1 A", "rename A Ann"):
        event.add(*line.split())
    event.retract("new", "A")
    assert [player.name for player in event.tournament.players] == list("BCDEF")
    assert groups(event) == {"North": "BC", "South": "D"}
    assert [rule.players for rule in event.tournament.rules.avoidances] == [("C", "D")]
    assert b'"A"' not in event.to_bytes()


def test_a_retracted_rating_leaves_a_player_who_is_entered_otherwise():
    event = club_event()
    event.add("new", "A", 1900)
    event.retract("new", "A", 1900)
    assert groups(event)["North"] == "ABC"


def test_clubs_get_one_note_where_they_keep_nobody_apart_and_stop_no_pairing():
    event = club_event(system="dutch", rounds=3)
    (notice,) = event.enter("E", club="South").notices
    assert "clubmates may meet" in notice.message and not notice.is_warning
    assert event.pair().notices == ()
