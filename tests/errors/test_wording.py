"""Every error and notice in the source is data, and each front end can word all of them."""

import ast
import json
import pickle
import re
from dataclasses import asdict, replace
from typing import NamedTuple

import pytest

import schweizer
from schweizer.cli.remedies import TERMINAL
from schweizer.errors import InputError, Notice
from schweizer.errors.remedies import API
from schweizer.errors.wording import phrase
from schweizer.web.desk.players import ABOUT_PLAYERS
from schweizer.web.wording import DESK, worded
from tests.helpers import ROOT, entrants

SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "schweizer").rglob("*.py")}
BUILDERS = re.compile(
    r"Notice|(Schweizer|Input|Limit|Changed|Pairing|EventOver|NotYet|Internal|ForeignLine)Error"
)
# Only the command line runs these, so their causes may speak its language.
TERMINAL_ONLY = ("cli", "play", "simulation", "seeding")
ASKED_FOR = r'\.code [!=]= "([a-z][a-z-]*)"'
FIELD = re.compile(r"\{(\w+)(?::[^{}]+)?\}")


class Site(NamedTuple):
    where: str
    cause: ast.expr
    keywords: dict

    def texts(self, keyword):
        nodes = ast.walk(self.keywords[keyword]) if keyword in self.keywords else ()
        return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


SITES = [
    Site(f"{path.relative_to(ROOT)}:{n.lineno}", n.args[0], {k.arg: k.value for k in n.keywords})
    for path, source in SOURCES.items()
    for n in ast.walk(ast.parse(source))
    if isinstance(n, ast.Call) and BUILDERS.fullmatch(getattr(n.func, "id", ""))
]
OWN = [site for site in SITES if "code" in site.keywords]


def test_each_has_a_code_and_a_fixed_cause_or_passes_a_problem_on():
    assert len(OWN) > 400
    for site in SITES:
        if site in OWN:
            assert isinstance(site.cause, ast.Constant), site.where
            assert "{{" not in site.cause.value, f"{site.where}: a brace needs no doubling"
            assert site.texts("code"), site.where
            assert all(re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", c) for c in site.texts("code"))
        else:
            assert ast.unparse(site.cause).endswith("problem"), site.where


@pytest.mark.parametrize("wording", [API, TERMINAL, DESK], ids=["API", "terminal", "desk"])
def test_each_table_is_whole_and_asks_only_for_values_that_are_there(wording):
    assert wording.remedies.keys() == API.remedies.keys()
    for site in OWN:
        templates = [wording.causes.get(code, site.cause.value) for code in site.texts("code")]
        templates += [site.cause.value, *(wording.remedies[name] for name in site.texts("remedy"))]
        assert set(FIELD.findall(" ".join(templates))) <= site.keywords.keys(), site.where
    assert wording.causes.keys() <= {code for site in OWN for code in site.texts("code")}


def test_every_remedy_is_used():
    tables = ("remedies.py", "wording.py")
    rest = "".join(source for path, source in SOURCES.items() if path.name not in tables)
    assert [name for name in API.remedies if f'"{name}"' not in rest] == []


def test_whoever_asks_for_a_code_asks_for_one_that_is_given():
    asked = {code for text in SOURCES.values() for code in re.findall(ASKED_FOR, text)}
    given = {code for site in OWN for code in site.texts("code")}
    assert asked and {*asked, *ABOUT_PLAYERS} <= given


def test_only_the_terminal_is_sent_to_a_terminal():
    causes = [
        s.cause.value for s in OWN if set(re.split(r"[/\\]", s.where)).isdisjoint(TERMINAL_ONLY)
    ]
    for text in (*causes, *API.remedies.values(), *DESK.remedies.values()):
        assert "`" not in text and "schweizer " not in text, text
    assert not any("--" in text for text in (*API.remedies.values(), *DESK.remedies.values()))
    assert not any('"' in text for text in DESK.remedies.values())


def test_one_problem_in_the_words_of_each_front_end():
    with pytest.raises(InputError) as caught:
        schweizer.Event.create(system="dutch")
    error, cause = caught.value, "the Dutch system has rules for the last round"
    assert (error.code, error.message) == ("length-needed", f"{cause}; pass rounds=")
    assert error.args == (error.message,)
    assert TERMINAL.of(error.problem) == f"{cause}; give --rounds"
    assert worded(error.problem) == f"T{cause[1:]}; give the number of rounds."


def test_a_setting_goes_by_its_label_on_the_desk():
    with pytest.raises(InputError) as caught:
        schweizer.Event(entrants("AB").encode()).add("TiebreakGames", "x")
    assert (
        worded(caught.value.problem)
        == "“Tie-break games” must be a number from 0 to 1000, not “x”."
    )


@pytest.mark.parametrize("name", ["lc0 --cpu", "%new; `x` {name} {0}", 'A "B" %Rounds'])
def test_a_name_stays_as_it_was_typed(name):
    event = schweizer.Event.create()
    event.enter(name)
    event.add("remove", name)
    (notice,) = event.enter(name, 2000).notices
    for wording in (API, TERMINAL):
        assert wording.of(notice.problem).startswith(f'"{name}" stays withdrawn; ')
    assert worded(notice.problem).startswith(f"{name} stays withdrawn; ")
    assert replace(notice, is_warning=False).message == notice.message


def test_a_skipped_row_is_quoted_as_it_stands():
    row = "* {n} paid --cpu %new"
    (notice,) = schweizer.Event.create().enter_list(f"Name,Elo\nJo,1500\n{row},".encode()).notices
    assert (notice.code, f"“{row}”" in worded(notice.problem)) == ("row-skipped", True)


def test_the_desk_quotes_no_name_and_names_no_line_however_deep_they_stand():
    seats = [phrase('"{name}"{line:on}', name=name, line=7) for name in ("Ek, Bo", "de Wit", "Cy")]
    notice = Notice("{seats:listed} left", code="sample", seats=seats).at([7, 9])
    assert notice.message == (
        '"Ek, Bo" on line 7, "de Wit" on line 7 and "Cy" on line 7 left (2 cases: lines 7 and 9)'
    )
    assert worded(notice.problem) == "Ek, Bo; de Wit and Cy left."


def test_a_program_may_still_make_and_pickle_its_own():
    assert str(InputError("no {x} --y", 3, "f")) == "f:3: no {x} --y"
    assert Notice("{x}", (1,), False).message == "{x}"
    error = InputError("{count:#game}", 2, code="sample", count=3)
    copy = pickle.loads(pickle.dumps(error))
    assert (copy.code, str(copy)) == ("sample", "line 2: 3 games")


def test_a_notice_is_plain_data_whatever_its_values_were():
    names = {"A": "B"}
    notice = Notice("{a:quoted} {b:or}", (3,), code="sample", a=names.values(), b=iter("xy"))
    assert TERMINAL.of(pickle.loads(pickle.dumps(notice)).problem) == '"B" x or y'
    assert json.loads(json.dumps(asdict(notice))) == {
        "message": '"B" x or y',
        "lines": [3],
        "is_warning": True,
        "code": "sample",
    }
