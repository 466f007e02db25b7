import re

import pytest

from schweizer.cli.commands.showing.report import write_report
from tests.helpers import EXAMPLES, entrants, game, read, rounds

THREE_ROUNDS = "%Rounds 3\n" + rounds("A>B C>D", "C>A D=B", "B*C A*D")
OVER = "%Rounds 1\n" + rounds("A>B C>D")


def sections(html):
    return re.findall('<section id="([^"]+)"', html)


def captions(html):
    return re.findall(r"<p><b>((?:Round|After|Before|Final)[^<]*)</b>", html)


def refresh(html):
    return re.findall(r'http-equiv="refresh" content="(\d+)"', html)


def test_an_event_with_no_games_starts_with_its_players_and_replaces_its_own_page(cli, tmp_path):
    for _ in range(2):
        assert cli("report", EXAMPLES / "first_round.pgn", "out.html") == (0, "", "")
    html = (tmp_path / "out.html").read_text("utf-8")
    assert (sections(html)[0], "Tomás Quiroga" in html) == ("start-list", True)
    assert [path.name for path in tmp_path.iterdir()] == ["out.html"]


def test_sections_come_in_the_order_given_and_link_to_no_missing_card(cli):
    html = cli("report", "-", "-", "--sections", "Standings, slips,players", stdin=OVER).out
    assert sections(html) == ["standings", "slips", "start-list"]
    assert "#player-" not in html


@pytest.mark.parametrize(
    ("number", "expected", "leader"),
    [
        pytest.param(1, ["Round 1 of 3", "After round 1 of 3"], "A", id="an earlier round"),
        pytest.param(3, ["Round 3 of 3", "After round 2 of 3"], "C", id="the round just paired"),
    ],
)
def test_any_round(cli, number, expected, leader):
    options = "--round", number, "--sections", "pairings,standings"
    html = cli("report", "-", "-", *options, stdin=THREE_ROUNDS).out
    assert captions(html) == expected
    assert re.search('class="leader".*?<bdi>(.)', html)[1] == leader


def test_a_game_played_ahead_does_not_end_its_round(cli):
    text = "%System roundrobin\n" + entrants("ABCD") + rounds("A>D B>C", "D*C A*B")
    text += game("B", "D", round=3) + game("C", "A", "*", round=3)
    html = cli("report", "-", "-", "--sections", "standings", stdin=text).out
    assert "After round 3" not in html


@pytest.mark.parametrize(
    ("options", "message"),
    [
        pytest.param(["--round", "4"], "round 4 is not paired; the last is round 3", id="round"),
        pytest.param(["--sections", "slip"], 'no section "slip"; take pairings,', id="unknown"),
        pytest.param(["--sections", ""], 'no section ""', id="empty"),
        pytest.param(["--sections", "bracket"], "only a knock-out", id="nothing to show"),
    ],
)
def test_what_does_not_exist_is_refused(cli, tmp_path, options, message):
    run = cli("report", "-", "out.html", *options, stdin=THREE_ROUNDS)
    assert (run.code, message in run.err, list(tmp_path.iterdir())) == (1, True, [])


def test_an_empty_section_among_others_is_left_out_with_a_warning(cli):
    run = cli("report", "-", "-", "--sections", "prizes,standings", stdin=OVER)
    assert (run.code, sections(run.out)) == (0, ["standings"])
    assert 'warning: there is nothing to show for "prizes": the event has no prizes' in run.err


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        pytest.param(THREE_ROUNDS, [], ["15"], id="going on"),
        pytest.param(THREE_ROUNDS, ["--refresh", "0"], [], id="turned off"),
        pytest.param(THREE_ROUNDS, ["--round", "1"], [], id="an earlier round"),
        pytest.param(OVER, [], [], id="over"),
        pytest.param(OVER, ["--refresh", "60"], ["60"], id="asked for"),
    ],
)
def test_the_page_reloads_until_the_event_is_over(cli, text, options, expected):
    assert refresh(cli("report", "-", "-", *options, stdin=text).out) == expected


def test_the_page_of_play_always_reloads(tmp_path):
    write_report(read(OVER), tmp_path / "out.html")
    assert refresh((tmp_path / "out.html").read_text("utf-8")) == ["10"]
