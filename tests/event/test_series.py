import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

from schweizer import Event, InputError, series
from tests.helpers import entrants, games, rounds, warnings

# A 2, B 1, C 1, D 0, where nothing parts B from C. Then D 2, C 1, A 1, B 0.
MAY = '%EventName "May"\n' + entrants("ABCD") + rounds("A>C B>D", "B<A C>D")
JUNE = '%EventName "June"\n%Tiebreaks TPN/R\n' + entrants("ABCD") + rounds("A>B C<D", "D>A B<C")
JULY = '%EventName "July"\n' + rounds("E>A")


def table(*texts, **rules):
    found = series([Event(text.encode()) for text in texts], **rules)
    return [(own.rank, own.name, own.points) for own in found.players]


def test_shared_places_are_split_and_equal_totals_share_a_rank():
    assert table(MAY, points=[10, 8, 5]) == [
        (1, "A", 10),
        (2, "B", 6.5),
        (2, "C", 6.5),
        (4, "D", 0),
    ]
    assert table(MAY, points=[10, 8])[1:3] == [(2, "B", 4), (2, "C", 4)]


def test_the_tiebreaks_give_the_place_unless_the_points_are_to():
    assert table(JUNE, points="10,8,5")[1:3] == [(2, "C", 8), (3, "A", 5)]
    assert table(JUNE, points="10,8,5", places="points")[1:3] == [(2, "A", 6.5), (2, "C", 6.5)]


def test_the_best_events_count():
    first = series(
        [Event(t.encode()) for t in (MAY, JUNE, JULY)], points=[10, 8, 5], best=2
    ).players[0]
    assert (first.name, first.points, first.events, first.dropped) == ("A", 18, (10, 5, 8), (2,))


def test_without_points_for_places_the_game_points_count_also_those_of_a_keizer_season():
    assert table(MAY + "%adjust B 1 -1\n", "%System keizer\n" + JULY) == [
        (1, "A", 2),
        (2, "C", 1),
        (2, "E", 1),
        (4, "B", 0),
        (4, "D", 0),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_random_series_beside_a_plain_count(seed):
    rng, points, texts, results = random.Random(seed), [12, 9, 7, 4, 1], [], {}
    for number in range(6):
        names = rng.sample("ABCDEFGHIJ", 6)
        pairs = list(zip(names[::2], rng.choices("><=", k=3), names[1::2], strict=True))
        texts.append(games(" ".join(map("".join, pairs)), 1, Event=f"Night {number}"))
        scores = {w: "<=>".index(sign) for w, sign, _ in pairs}
        scores |= {b: 2 - scores[w] for w, _, b in pairs}
        for name, score in scores.items():
            places = [n for n, own in enumerate(sorted(scores.values())[::-1]) if own == score]
            share = Fraction(sum([*points, 0][place] for place in places), len(places))
            results.setdefault(name, []).append(share)
    found = {
        name: total for _, name, total in table(*texts, points=points, best=3, places="points")
    }
    assert found == {name: sum(sorted(own)[-3:]) for name, own in results.items()}


def test_who_is_who_is_as_among_the_members():
    one = "%new Ann\n%player Ann id=1500123\n" + rounds("Ann>Bo Cy>Di")
    other = "%new Anna\n%player Anna id=1500123\n%rename Cy Cyril\n" + rounds("Anna>Cy BO>Di")
    found = series([Event(one.encode()), Event(other.encode())])
    assert sorted(sum(filter(None, own.events)) for own in found.players) == [0, 1, 1, 2]
    assert any(notice.code == "series-joined" for notice in found.notices)
    namesake = "%new Ann\n%player Ann id=1500999\n" + rounds("Ann>Ed")
    assert [points for _, name, points in table(one, namesake) if "Ann" in name] == [1, 1]


def test_a_name_the_other_way_round_gets_a_warning():
    texts = (
        '[White "Berg, Ann"]\n[Black "Bo"]\n\n1-0\n',
        '[White "Ann Berg"]\n[Black "Bo"]\n\n1-0\n',
    )
    assert "count as two players" in warnings(series(Event(t.encode()) for t in texts))[0]


def test_no_place_for_whoever_never_played_or_has_moved_on():
    text = MAY + "%new Z\n%remove A\n%noprize A\n%moved A other.pgn 1\n"
    assert table(text, points=[10, 8, 5, 3, 1]) == [(1, "B", 9), (1, "C", 9), (3, "D", 5)]


def test_the_files_own_rules_hold_and_the_latest_wins_with_a_warning():
    may = MAY + "%SeriesPoints 3,2,1\n%StartDate 2026-05-01\n"
    june = JUNE + "%SeriesPoints 10,8,5\n%SeriesBest 1\n%StartDate 2026-06-01\n"
    found = series([Event(june.encode()), Event(may.encode()), Event(JULY.encode())])
    assert found.players[0].points == 10
    assert warnings(found) == ["the rules are those of June, and not those of May"]
    assert table(may, JULY, points=[1])[0] == (1, "A", 1)


@pytest.mark.parametrize(
    "rules",
    [{"points": [5, 6]}, {"points": "x"}, {"points": []}, {"points": "10;7,5;5"}, {"best": 0}],
)
def test_rules_that_cannot_hold(rules):
    with pytest.raises(InputError):
        table(MAY, **rules)


class TestCommand:
    @pytest.fixture(autouse=True)
    def files(self, cli):
        for name, text in (("may", MAY), ("june", JUNE), ("july", JULY)):
            Path(f"{name}.pgn").write_text(text + '%Series "<Cup>"\n')

    def test_each_form(self, cli):
        def run(form):
            options = "--points", "10,8,5", "--best", 2, "--format", form
            return cli("series", "may.pgn", "june.pgn", "july.pgn", *options).out

        first = {"rank": 1, "name": "A", "points": 18, "events": [10, 5, 8]}
        assert json.loads(run("json"))[0] == first | {"places": [1, 3, 2], "dropped": [2]}
        assert run("csv").splitlines()[:2] == [
            "rank,name,points,1. May,2. June,3. July,dropped",
            "1,A,18,10,5,8,2",
        ]
        assert run("text").splitlines()[1].split() == ["1", "A", "18", "10", "(5)", "8"]
        assert "<h1>&lt;Cup&gt;</h1>" in run("html")

    def test_a_file_twice_is_refused_and_a_copy_is_named(self, cli):
        assert cli("series", "may.pgn", "./may.pgn").code == 1
        Path("backup.pgn").write_text(MAY)
        assert "has the games of may.pgn" in cli("series", "may.pgn", "backup.pgn").err

    def test_a_folder_is_published_with_its_series_for_as_long_as_it_has_one(self, cli):
        Path("club").mkdir()
        for name in ("may.pgn", "june.pgn"):
            Path(name).rename(Path("club", name))
        Path("club/may-copy.pgn").write_bytes(Path("club/may.pgn").read_bytes())
        assert cli("publish", "club", "site").code == 0
        (folder,) = Path("site").glob("cup*.series")
        assert f'href="{folder.name}/index.html"' in Path("site/index.html").read_text("utf-8")
        assert "2 events" in (folder / "index.html").read_text("utf-8")
        assert "0 files written" in cli("publish", "club", "site").err
        assert "when the whole folder is published" in cli("publish", "club/may.pgn", "site").err
        for file in Path("club").iterdir():
            Event(file).retract("Series")
        cli("publish", "club", "site")
        assert not folder.exists()

    def test_series_whose_names_differ_in_a_sign_have_a_page_each(self, cli):
        Path("club").mkdir()
        Path("club/may.pgn").write_text(MAY + '%Series "Group A"\n')
        Path("club/june.pgn").write_text(JUNE + '%Series "Group A+"\n')
        cli("publish", "club", "site")
        assert Path("site/group-a.series").exists()
        assert len(list(Path("site").glob("*.series"))) == 2

    def test_a_strict_publisher_leaves_out_a_series_with_a_warning(self, cli):
        Path("club").mkdir()
        Path("club/may.pgn").write_text(MAY + "%Series Cup\n%SeriesBest 1\n")
        Path("club/june.pgn").write_text(JUNE + "%Series Cup\n%SeriesBest 2\n")
        run = cli("publish", "club", "site", "--strict")
        assert run.code == 1 and "the rules are those of" in run.err
        assert not Path("site/cup.series").exists()
