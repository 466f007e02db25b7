import io

import pytest

from schweizer import InputError
from schweizer.formats.seeding.contestants import read_contestants
from schweizer.formats.seeding.list_file import ListFile
from schweizer.formats.seeding.movement_files import parse_sizes

PLAIN = "7,Åse - Bo,1,Norway\n8,Cy - Di,2,Peru\n"
HEADED = "Id,Pair,Strength,Country\n" + PLAIN


def read(data, by=()):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return read_contestants(ListFile(stream), by)


@pytest.mark.parametrize("text", [PLAIN, HEADED, "a,b,c,d\n" + PLAIN])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";"),
        lambda text: "sep=|\n" + text.replace(",", "|"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: "Spring Pairs,,,\n\n" + text.replace("\n", "\n,,,\n"),
        lambda text: text.replace(",", " , ").rstrip(),
        lambda text: text.replace("Cy - Di", '"Cy, Di"'),
    ],
)
def test_a_list_survives_the_ways_in_which_it_is_saved(text, change):
    found = [(c.strength, c.criteria[0].lower()) for c in read(change(text)).contestants]
    assert found == [(1, "norway"), (2, "peru")]


def test_criteria_that_are_spelt_alike_get_a_warning():
    def doubts(text):
        return [notice.lines for notice in read(text).doubts()]

    assert doubts(PLAIN + "9,Ed,1E+00,PERU\n") == [(3,)]
    assert doubts(HEADED + "9,Ed,1,PERU\n") == []
    assert doubts(HEADED + "9,Ed,1,Peru.\n") == [(4,)]


def test_lines_keep_their_bytes():
    data = b'1, \xc5se ,1,N\r\n2,"Ace Bo,2,P'
    assert read(data).reordered([1, 0]) == b'2,"Ace Bo,2,P\r\n1, \xc5se ,1,N\r\n'


def test_headings_stay_on_top_and_a_row_of_two_lines_stays_whole():
    entries = read('Title\nName,Rating,Club\n\n"A\nB",1900,X\nC,,\n')
    assert entries.reordered([1, 0]) == b'Name,Rating,Club\nC,,\n"A\nB",1900,X\n'
    assert [(c.line, c.rating, c.criteria) for c in entries.contestants] == [
        (4, 1900, ("x",)),
        (6, None, (None,)),
    ]


def test_criteria_are_found_by_heading_or_named():
    text = "Club,Sex,Name,Country,Strength\nX,f,A,Peru,1\n"
    assert read(text).contestants[0].criteria == ("x", "peru")
    assert read(text, ["sex"]).contestants[0].criteria == ("f",)
    with pytest.raises(InputError, match='no row of headings has "Age"'):
        read(text, ["Age"])


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (PLAIN + "9,Ed,3\n", 3, "3 fields"),
        (PLAIN + "9,Ed,3,a,b,c,d\n", 3, "7 fields"),
        (PLAIN + "9,Ed,0,Peru\n", 3, "above 0"),
        (PLAIN + "9,Ed, Jr,3,Peru\n", 3, 'not "Jr"'),
        (PLAIN + "9,Ed,1.250,Peru\n", 3, "thousands or decimals"),
        (HEADED + "\n9,Ed,3\n", 5, "3 cells"),
        (HEADED + "9,Ed,3,4,Peru\n", 4, "more cells"),
    ],
)
def test_a_bad_line_is_named(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    assert caught.value.line == line


def test_sizes_are_counts_times_sizes():
    assert parse_sizes("1,5x11") == parse_sizes("1 5 X 11") == [1, 11, 11, 11, 11, 11]
    for text in "", "0", "0x4", "4x", "-1", "999999999x9":
        with pytest.raises(ValueError, match=r"above 0|limit"):
            parse_sizes(text)
