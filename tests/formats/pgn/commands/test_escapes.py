import pytest

from schweizer import InputError
from schweizer.formats.pgn.commands.escapes import escape_line, parse_escape
from schweizer.model.commands import NEW
from schweizer.model.settings import SETTING_FIELDS, Settings
from tests.helpers import read

ORIGINAL_DEFAULTS = """
%PairRepeated "99999.9"
%Colour "8.0"
%Colour2 "2.0"
%Colour3 "40.0"
%Score "25.0"
%ScoreBYE "200.0"
%Float1 "20.0"
%Float2 "60.0"
%Float3 "150.0"
%Rank "1.0"
%ColourRank "0.01"
"""


def test_the_defaults_are_the_originals():
    settings = read(ORIGINAL_DEFAULTS).settings
    assert settings == Settings()
    assert len(settings.given) == 11


def test_every_declared_default_can_be_written_and_read():
    lines = [
        escape_line(command, *command.default) for command in SETTING_FIELDS if command.default
    ]
    assert read("\n".join(lines)).settings == Settings()


@pytest.mark.parametrize(
    "line",
    [
        '%COLOUR "8.5"',
        '%Color "8.5"',
        "%Colour “8.5”",
        "%Colour 8.5",
        '%Colour "8,5"',
        '\t%Colour\t"8.5" ',
        '%Colour "8.5" ; why "not"',
        "%Colour 8.5;x",
        '%Colour"8.5"',
        "%Colour '8.5'",
        '%Colour "1"\n%Colour "85e-1"',
    ],
)
def test_spellings_of_one_command(line):
    assert read(line).settings.colour == 8_500_000


@pytest.mark.parametrize(
    ("spelt", "name"),
    [
        (r'"SF \"dev\""', 'SF "dev"'),
        ('"SF "dev""', 'SF "dev"'),
        ('"SF L6\\"', "SF L6\\"),
        ('"a; b"', "a; b"),
        ("„Jo Müller“", "Jo Müller"),
        ('"Jo “Doc” Li"', "Jo “Doc” Li"),
        ("O'Neil", "O'Neil"),
    ],
)
def test_names_in_commands(spelt, name):
    assert parse_escape(f'%new {spelt} "1500"', 1, 0).values == (name, 1500)
    assert parse_escape(escape_line(NEW, name), 1, 0).values == (name,)


@pytest.mark.parametrize(
    "line",
    [
        "% any remark",
        '% remove "X"',
        "%%",
        "%evp 0,12,30",
        '%BOOKTITLE "x"',
        "%news of the day",
        "%clk 1:00",
    ],
)
def test_remarks_and_other_programs_lines_are_ignored(line):
    assert read(f"%new A\n{line}\n") == read("%new A")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('%remvoe "A"', 'did you mean %remove "name"'),
        ("%renme A Z", "did you mean %rename"),
        ("%nwe Z 2000", "did you mean %new"),
        ("%remvoe Jo Li", "did you mean %remove"),
        ("%New players follow", "For a remark, put a space"),
        ("%Colur2 3", "did you mean %Colour2"),
        ("%remove", "0 values"),
        ("%remove Jo Li", '2 values; write %remove "name"'),
        ('%new "Jo" "1500" "x"', "3 values"),
        ("%new Jo Li", 'rating of %new must be a number.*"Li"'),
        ('%new "Jo', "quote is left open"),
        ('%new "Jo "1500"', "quote is left open"),
        ('%new ""', "1 to 1000 characters"),
        *((f"%Score {bad}", "a number from 0 to") for bad in ("-1", "nan", "inf", "1e10", "x")),
        ("%PairRepeated 99,999", "thousands or decimals"),
        ("%Rounds 2.5", "whole number"),
        ("%Pattern zigzag", '"slide" or "fold"'),
        ("%bye A 2 0.3", "0, 0.5 or 1"),
        ("%Points 0 1 3", "win, draw, loss"),
        ("%pair A a 1", "both sides"),
    ],
)
def test_a_bad_command_is_an_error_with_the_likely_intent(line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read(f"%new A\n{line}\n")


@pytest.mark.parametrize("first", ['%new "C"', "%new C", '%new "C" "1500"'])
def test_a_command_glued_to_another_is_a_second_one(first):
    assert [player.name for player in read(f'{first}%new "D"').players] == ["C", "D"]


def test_an_unknown_command_that_names_a_player_gets_a_warning():
    assert read('%new "Ann"\n%withdraw "Ann"').notices[0].lines == (2,)
