import json

import pytest

from schweizer.errors import InputError
from schweizer.play.engines.config import EnginesFile
from schweizer.play.engines.setup import TimeControl

ALPHA = '[engines.A]\ncommand = "a"\n'


@pytest.fixture
def engines(tmp_path):
    def read(text, encoding="utf-8", **overrides):
        (tmp_path / "engines").write_bytes(text.encode(encoding))
        return EnginesFile(tmp_path / "engines", overrides).engines()

    return read


def test_a_limit_replaces_the_default_one_and_options_add_up(engines):
    alpha, beta = engines(
        '[defaults]\ntc = "10+0.1"\ncommand = "x"\noptions = { Hash = 8, Threads = 1 }\n'
        '[engines."Alpha 2"]\ncommand = ["a", "-v"]\ndepth = 8\noptions = { Hash = 64 }\n'
        '[engines.Beta]\nprotocol = "XBoard"\n'
    )
    assert (alpha.name, alpha.command, alpha.depth, alpha.tc) == ("Alpha 2", ("a", "-v"), 8, None)
    assert alpha.options == {"Hash": 64, "Threads": 1}
    assert (beta.command, beta.protocol, beta.tc) == ("x", "xboard", TimeControl(10, 0.1))


def test_the_command_line_replaces_defaults_but_not_an_engines_own_limit(engines):
    text = f'[defaults]\ndepth = 3\n{ALPHA}[engines.B]\ncommand = "b"\nmovetime = "50ms"\n'
    limits = [(e.depth, e.nodes, e.movetime) for e in engines(text, nodes=100)]
    assert limits == [(None, 100, None), (None, None, 0.05)]


@pytest.mark.parametrize(
    ("text", "tag"),
    [("10+0.1", "10+0.1"), ("40/60", "40/60"), ("2:30 + 1", "150+1"), ("40/1:00+.5", "40/60+0.5")],
)
def test_time_controls(text, tag):
    assert str(TimeControl.parse(text)) == tag


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_from_windows(engines, encoding):
    [engine] = engines('[engines."Bär"]\r\ncommand = "a"\r\ndepth = "3"\r\n', encoding)
    assert (engine.name, engine.depth) == ("Bär", 3)


def test_cutechess_file(engines):
    options = [
        {"name": "Hash", "type": "spin", "default": 16, "value": 64.0, "min": 1, "alias": ""},
        {"name": "MultiPV", "type": "spin", "default": 1, "value": 1},
        {"name": "Clear Hash", "type": "button"},
        {"name": "Own Book", "value": False},
    ]
    entry = {"name": "A", "command": "./a -x", "protocol": "xboard", "workingDirectory": "bin"}
    entry |= {"initStrings": ["hi"], "whitepov": True, "stderrFile": "", "options": options}
    [engine] = engines(json.dumps([entry]), depth=2)
    assert (engine.command, engine.directory, engine.protocol) == ("./a -x", "bin", "xboard")
    assert (engine.init, engine.white_scores) == (("hi",), True)
    assert engine.options == {"Hash": 64, "Own Book": False}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no engine"),
        ("[engine.A]", 'no key "engine"; did you mean "engines"'),
        (f"{ALPHA}detph = 3", 'engine "A" has no key "detph"; did you mean "depth"'),
        (f"[defaults]\nxyz = 1\n{ALPHA}", r'\[defaults\] has no key "xyz"; it has command'),
        (ALPHA, 'engine "A" has no limit'),
        ("[engines.A]\ndepth = 1", 'engine "A" has no "command"'),
        (f"{ALPHA}depth = 0", '"depth" of engine "A" must be a whole number from 1'),
        (f"{ALPHA}depth = true", "must be a whole number from 1 to 1000, not true"),
        (f"{ALPHA}movetime = nan", '"movetime" of engine "A" must be at least'),
        (f'{ALPHA}tc = "0+0"', "must be a time control"),
        (f"{ALPHA}tc = 5\nmovetime = 1", "both tc and movetime"),
        (f'{ALPHA}protocol = "usi"', '"uci" or "xboard", not "usi"'),
        ('[engines.A]\ncommand = "C:\\engines\\a"', "engines:2: this is not TOML.*single quotes"),
        ('[engines.SF-17.1]\ncommand = "a"', "put a name with a dot in quotes"),
        ("[engines.A]\ncommand = “a”", "engines:2: this is not TOML.*curly quote"),
        (f'{ALPHA}options = {{ Book = "a\\nquit" }}', "strings have one line each"),
        ('[engines.bye]\ncommand = "a"', "cannot be the name of a player"),
        (f"[defaults]\ndepth=1\n{ALPHA}{ALPHA.lower()}", '"A" and "a" would be one player'),
        ('[{"name": "A",\n"command" "a"}]', "engines:2: this is not JSON"),
        ('[{"command": "a"}]', 'engine 1 in the list has no "name"'),
        ('[{"name": "A", "comand": "a"}]', 'no key "comand"; did you mean "command"'),
        ('[{"name": "A", "ponder": true}]', "do not ponder"),
    ],
)
def test_bad_files_are_refused_by_name_and_cause(engines, text, message):
    with pytest.raises(InputError, match=message) as error:
        engines(text)
    assert error.value.source.endswith("engines")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "{b = " * 5000, "nested too deeply"),
        ('[{"name": ' * 100_000, "nested too deeply"),
        ("a = " + "1" * 5000, "thousands of digits"),
        ('[{"name": ' + "1" * 5000, "thousands of digits"),
    ],
    ids=["arrays", "tables", "json", "number", "json number"],
)
def test_a_file_past_the_parsers_limits_is_bad_input(tmp_path, text, cause):
    (tmp_path / "engines.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        EnginesFile(tmp_path / "engines.toml").engines()
