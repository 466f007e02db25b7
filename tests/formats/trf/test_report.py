"""A TRF that is fit to send: the event's details, and what a rating officer would miss."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from gacrux.trf2json import trf2json

from schweizer.api.event import Event
from schweizer.formats.pgn.writer import tournament_pgn
from schweizer.formats.trf.gaps import rating_gaps
from schweizer.formats.trf.writer import tournament_trf
from schweizer.model.details import in_seconds, parse_date
from tests.helpers import entrants, pair, read, rounds, warnings, written
from tests.peers import bbp

DETAILS = """\
%EventName "Fjord Open"
%Place "Bergen"
%Federation "nor"
%StartDate "2026-03-06"
%EndDate "8 March 2026"
%RoundDates "2026-03-06" "2026/03/07" "8.3.2026"
%ChiefArbiter "IA Kari Holm 1500123"
%DeputyArbiters "FA Per Dahl 1500456"
%TimeControl "90 min + 30 sec"
%Tiebreaks BH SB
"""
PEOPLE = "".join(
    f'%player {name} "id={1_500_000 + n}" "federation=NOR" "born=199{n}" "sex=m" "club=Rooks"\n'
    for n, name in enumerate("ABCDEF")
)
FIELD = "%System dutch\n%Rounds 3\n" + entrants("ABCDEF") + PEOPLE + '%player A "title=AGM"\n'
TWO_ROUNDS = rounds("A>D E<B C=F", "B=A F>E D<C")
COMPLETE = DETAILS + FIELD + rounds("A>D E<B C=F", "B=A F>E D<C", "A>C F<B E=D")
HEADER = [
    "012 Fjord Open",
    "022 Bergen",
    "032 NOR",
    "042 2026/03/06",
    "052 2026/03/08",
    "062 6",
    "072 6",
    "092 Individual: Swiss (FIDE Dutch)",
    "102 IA Kari Holm 1500123",
    "112 FA Per Dahl 1500456",
    "122 90 min + 30 sec",
    "132".ljust(91) + "26/03/06  26/03/07  26/03/08",
    "192 FIDE_DUTCH",
    "202 BH,SB",
    "222 5400+30",
]


def records(text, code):
    return [line[4:] for line in tournament_trf(read(text)).splitlines() if line[:3] == code]


def test_the_details_make_the_header_and_come_back_from_it():
    event = read(COMPLETE)
    trf = tournament_trf(event)
    assert trf.splitlines()[: len(HEADER)] == HEADER
    assert read(trf).settings == event.settings
    assert [p.profile for p in read(trf).players] == [p.profile for p in event.players]
    assert tournament_trf(read(tournament_pgn(read(trf)))) == trf


def test_the_details_are_in_the_tags_that_we_write():
    text = written(pair(DETAILS + FIELD + TWO_ROUNDS)).decode()
    tags = {
        "Site": "Bergen",
        "Date": "2026.03.08",
        "EventDate": "2026.03.06",
        "TimeControl": "5400+30",
    }
    assert all(text.count(f'[{name} "{value}"]') == 3 for name, value in tags.items())


def test_dates_stand_in_for_each_other():
    one_day = "%StartDate 2026-05-01\n%EndDate 2026-05-01\n" + FIELD
    assert b'[Date "2026.05.01"]' in written(pair(one_day))
    listed = FIELD + "%RoundDates 2026-05-01 ? 2026-05-15\n"
    assert (records(listed, "042"), records(listed, "052")) == (["2026/05/01"], ["2026/05/15"])
    assert read(tournament_trf(read(listed))).settings.round_dates[1] is None
    assert records(FIELD + "%RoundDates 2026-05-01\n", "052") == []


def test_round_dates_take_their_century_from_the_start():
    trf = tournament_trf(read(FIELD + "%RoundDates 1899-12-31 1900-01-01\n"))
    assert read(trf).settings.round_dates == (date(1899, 12, 31), date(1900, 1, 1))


def test_a_kept_header_is_its_setting_unless_that_is_set():
    headers = FIELD + '%TRFHeader "102 Old Hand"\n%TRFHeader "112 One"\n%TRFHeader "112 Two"\n'
    headers += '%TRFHeader "042 last spring"\n%TRFHeader "182 By hand"\n'
    assert read(headers).settings.chief_arbiter == "Old Hand"
    assert [records(headers, code) for code in ("102", "112", "042", "182")] == [
        ["Old Hand"],
        ["One", "Two"],
        ["last spring"],
        ["By hand"],
    ]
    overruled = "%ChiefArbiter Newcomer\n%StartDate 2026-04-01\n" + headers
    assert (records(overruled, "102"), records(overruled, "042")) == (["Newcomer"], ["2026/04/01"])


def test_a_line_that_is_no_date_only_warns():
    event = read(FIELD + '%StartDate "01/03/2026"\n')
    assert event.settings.start_date is None
    assert "a date such as 2026-03-01" in warnings(event)[0]


@pytest.mark.parametrize(
    "text", ["2026-3-1", "2026.03.01", "01.03.2026", "Mar 1, 2026", "1 MARCH 2026"]
)
def test_spellings_of_a_date(text):
    assert parse_date(text) == date(2026, 3, 1)


@pytest.mark.parametrize("text", ["", "2026-02-30", "1 Mai 2026", "0000-01-01", "26/03/01"])
def test_what_is_no_date(text):
    with pytest.raises(ValueError, match="a date such as"):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("3' + 2\"", "180+2"),
        ("15 minutes plus 10 seconds per move", "900+10"),
        ("25 min", "1500"),
        ("40/5400+30:1800+30", "40/5400+30:1800+30"),
        ("90+30", None),
        ("40/90+30:30+30", None),
        ("two hours", None),
    ],
)
def test_a_time_control_is_encoded_only_where_that_is_no_guess(text, seconds):
    assert in_seconds(text) == seconds


@pytest.mark.parametrize(
    ("old", "new", "gap"),
    [
        ('%Place "Bergen"\n', "", "no place; set %Place"),
        ('%Federation "nor"', '%TRFHeader "032 Online"', "no federation; set %Federation"),
        ('"8.3.2026"', "", "no date for round 3"),
        ("8 March", "7 March", "dates out of order"),
        ("id=1500001", "id=1500002", 'the same FIDE id for "B" and "C"'),
        ('"id=1500001"', "", 'no FIDE id for "B"'),
        ('"id=1500001" "federation=NOR"', '"id=1500001"', 'no federation for "B"'),
        ("%Rounds 3", "%Rounds 4", "only 3 of 4 rounds played"),
        ("%Tiebreaks", f"%rename F {'F' * 34}\n%Tiebreaks", "a name cut to 33 characters"),
    ],
    ids=lambda value: value.strip('%"\n')[:20],
)
def test_each_gap_is_named_alone(old, new, gap):
    assert rating_gaps(read(COMPLETE)) == []
    (found,) = rating_gaps(read(COMPLETE.replace(old, new)))
    assert gap in str(found)


def test_open_games_and_points_that_a_trf_changes_are_gaps():
    text = DETAILS + FIELD.replace("dutch", "swiss") + rounds("A>D E*B")
    text += "%bye C 1 0.5\n%bye F 1\n%Points 3 1 0"
    found = [gap.message for gap in rating_gaps(read(text))]
    assert found[0] == "no result for 1 game of round 1"
    assert found[-1] == 'a half-point bye counted as a draw, unlike in the standings, for "C"'


def test_convert_lists_the_gaps_as_notes_and_leaves_out_what_it_is_told_to(cli):
    Path("e.pgn").write_text(COMPLETE.replace('%Place "Bergen"\n', ""))
    code, out, err = cli("convert", "e.pgn", "-", "--strict")
    assert (code, "no place; set %Place" in err, "###" in out) == (0, True, True)
    code, plain, err = cli("convert", "e.pgn", "-", "--no-comments", "--omit", "132", "-q")
    assert (code, err) == (0, "")
    assert plain.splitlines() == [
        line for line in out.splitlines() if line[:3] not in ("###", "132")
    ]
    assert cli("convert", "e.pgn", "-", "--omit", "001").code == 1


def test_gacrux_reads_the_details():
    reader = trf2json()
    reader.parse_file(tournament_trf(read(COMPLETE)), 1)
    event = reader.get_tournament(1)
    assert reader.get_status() == 0
    assert [round_["startTime"] for round_ in event["rounds"]][-1] == "2026-03-08"
    assert event["tournamentInfo"]["startDate"] == "2026-03-06"
    assert event["timeControl"]["description"] == "5400+30"


def test_py4swiss_reads_the_report_without_the_dates_of_the_rounds(tmp_path):
    """It takes those dates to be 9 columns apart, where the standard has 10."""
    pytest.importorskip("py4swiss")
    trf = tournament_trf(read(DETAILS + FIELD + TWO_ROUNDS), omit=["132"])
    (tmp_path / "in.trf").write_text(trf, "utf-8")
    py4swiss = [sys.executable, "-c", "from py4swiss.main import main; main()"]
    subprocess.run([*py4swiss, "-t", "in.trf", "-p", "out.txt"], cwd=tmp_path, check=True)
    assert (tmp_path / "out.txt").read_text().split()[0] == "3"


def test_bbppairings_reads_the_report(tmp_path):
    (tmp_path / "in.trf").write_text(tournament_trf(read(DETAILS + FIELD + TWO_ROUNDS)), "utf-8")
    code, out = bbp.engine()(tmp_path / "in.trf", "-p")
    assert (code, out.split()[0]) == (0, "3")


def test_an_event_gives_its_trf_and_its_gaps():
    event = Event(COMPLETE.replace('%Place "Bergen"\n', "").encode())
    assert event.rating_gaps() == ["no place; set %Place"]
    event.add("Place", "Bergen")
    assert event.rating_gaps() == []
    assert event.to_trf().splitlines()[: len(HEADER)] == HEADER
    assert ("###" in event.to_trf(), "###" in event.to_trf(comments=False)) == (True, False)
