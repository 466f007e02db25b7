"""Messages in a director's words."""

import ast
import re

import pytest

from schweizer.web.wording import plain_words
from tests.helpers import ROOT

TERMINAL = re.compile(r"`|%[A-Za-z]|(?<!\S)--[a-z]|schweizer ")


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (
            "the event is over after 5 rounds; raise %Rounds to go on",
            "The event is over after 5 rounds; raise “Rounds” in Settings to go on.",
        ),
        (
            "round 2 would have no game left; `schweizer undo` takes it back",
            "Round 2 would have no game left; take the round back instead.",
        ),
        (
            'the rating of %new must be a number, not "1"5"; write %new "name" ["rating"]',
            'The rating must be a number, not "1"5".',
        ),
        (
            "no place or first day; set %Place and %StartDate",
            "No place or first day; set “Place” and “First day” in Settings.",
        ),
        ("the moon is full; give --wait, or `schweizer howl`", "The moon is full."),
        (
            '"%new; --x `y`" stays withdrawn; %comeback would take that back',
            '"%new; --x `y`" stays withdrawn; their page under Players brings them back.',
        ),
    ],
    ids=["a setting", "a remedy", "a usage", "two settings", "an unknown remedy", "a name"],
)
def test_a_message(message, words):
    assert plain_words(message) == words


def messages():
    """Every sentence in the layers below the desk that speaks of the command line."""
    for layer in ("event", "formats", "inference", "standings", "storage", "systems"):
        for file in (ROOT / "schweizer" / layer).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
            parts = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
            parts |= {id(v) for n in nodes if isinstance(n, ast.JoinedStr) for v in n.values}
            for node in (n for n in nodes if id(n) not in parts):
                if isinstance(node, ast.JoinedStr):
                    yield "".join(
                        v.value if isinstance(v, ast.Constant) else "X" for v in node.values
                    )
                elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


def test_no_message_sends_a_director_to_a_terminal_or_loses_its_cause():
    found = [text for text in messages() if TERMINAL.search(text) and len(text.split()) > 3]
    assert len(found) > 50
    for text in found:
        words = plain_words(text)
        assert not TERMINAL.search(re.sub('"[^"]*"', "", words)), text
        assert len(words.split()) >= min(len(text.partition(";")[0].split()), 3), text
