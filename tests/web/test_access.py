"""Who may do what, on every route that the application has."""

import json
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import pytest
from werkzeug.routing import AnyConverter

from schweizer.web.context import UPLOAD_LIMIT, Role
from tests.helpers import entrants, rounds
from tests.web.tabs import ORIGIN, Desk, upload

CUP = (
    entrants("ABCDE")
    + '%player "A" "born=1987-06-23"\n%Category "Old" "born<2000"\n%Prizes "Old" "10"\n'
    + rounds("A>C D=B E", "E*A B*C D")
)
# Enough for any page to show something, and for the helper's form to be valid.
FIELDS = {
    "name": "A",
    "q": "A",
    "player": "A",
    "round": "2",
    "game": json.dumps([2, "E", "A", 1]),
    "seen": "*",
    "result": "1-0",
}
PARTS = {"event": ["cup"], "name": ["style.css"], "form": ["pgn", "trf", "html"]}


def routes(app):
    """Each method and address. A part that this does not know gets a 1."""
    for rule in app.url_map.iter_rules():
        values = [{}]
        for part, converter in rule._converters.items():
            known = converter.items if isinstance(converter, AnyConverter) else PARTS.get(part, [1])
            values = [chosen | {part: value} for chosen in values for value in sorted(known)]
        for method in sorted(rule.methods - {"HEAD"}):
            yield from ((method, rule.build(chosen, False)[1]) for chosen in values)


ROUTES = list(routes(Desk(Path(__file__).parent).app))
CHANGES = [route for route in ROUTES if route[0] != "GET"]


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "hall").mkdir()
    return Desk(tmp_path / "hall", cup=CUP)


def ask(client, route, **headers):
    method, address = route
    fields = {"query_string" if method == "GET" else "data": FIELDS}
    return client.open(address, method=method, headers=headers, **fields)


def allowed(desk, role, **headers):
    client = desk.client(role)
    return [route for route in ROUTES if ask(client, route, **headers).status_code != 403]


def is_private(address):
    return address.startswith(("/desk/", "/results/"))


def test_without_a_key_there_are_only_the_players_pages(desk):
    before = desk.files()
    assert allowed(desk, Role.PLAYER) == [
        r for r in ROUTES if r[0] == "GET" and not is_private(r[1])
    ]
    assert desk.files() == before
    assert len(CHANGES) > 15


def test_a_helper_enters_results_and_nothing_else(desk):
    more = set(allowed(desk, Role.HELPER)) - set(allowed(desk, Role.PLAYER))
    assert more == {
        ("GET", "/results/"),
        ("GET", "/results/cup/"),
        ("GET", "/results/cup/board"),
        ("POST", "/results/cup/result"),
        ("POST", "/results/undo"),
    }
    assert desk.text() == entrants("ABCDE") + CUP[CUP.index("%player") :].replace(
        '[Result "*"]\n\n*', '[Result "1-0"]\n\n1-0', 1
    )


def test_the_director_may_ask_for_everything_and_no_page_changes_or_starts_anything(
    desk, monkeypatch
):
    started = []
    monkeypatch.setattr(subprocess.Popen, "__init__", lambda *args, **_: started.append(args))
    before, client = desk.files(), desk.client()
    for route in sorted(ROUTES):
        assert ask(client, route).status_code not in (403, 500), route
        assert route[0] != "GET" or desk.files() == before, route
    assert started == []


def test_a_key_is_exchanged_for_a_cookie_and_leaves_the_address(desk):
    client = desk.client(Role.PLAYER)
    answer = client.get(f"/desk/cup/round?key={desk.hall.keys[Role.DIRECTOR]}&round=1")
    assert (answer.status_code, answer.location) == (303, f"{ORIGIN}/desk/cup/round?round=1")
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert "SameSite=Lax" in answer.headers["Set-Cookie"]
    # The director tries the helpers' address, and is still the director.
    client.get(f"/results/?key={desk.hall.keys[Role.HELPER]}")
    assert client.get("/desk/").status_code == 200


@pytest.mark.parametrize("key", ["", "x", "ø", "of the last start"])
def test_another_key_opens_nothing(desk, key):
    key = Desk(desk.path).hall.keys[Role.DIRECTOR] if " " in key else quote(key)
    client = desk.client(Role.PLAYER)
    client.set_cookie("schweizer-80-director", key)
    assert client.get(f"/desk/?key={key}").status_code == 403


@pytest.mark.parametrize(
    ("role", "advice"), [(Role.DIRECTOR, "its window shows now"), (Role.HELPER, "Ask the director")]
)
def test_a_key_of_the_last_start_is_said_to_be_that(desk, role, advice):
    client = desk.client(Role.PLAYER)
    client.set_cookie(f"schweizer-80-{role.name.lower()}", "old")
    page = client.get("/results/cup/").text
    assert "has been started again" in page and advice in page


def test_the_helpers_key_is_no_directors_under_that_cookies_name(desk):
    client = desk.client(Role.PLAYER)
    client.set_cookie("schweizer-80-director", desk.hall.keys[Role.HELPER])
    assert client.get("/desk/").status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Referer": "http://localhost.elsewhere.test/"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=["another site", "another port", "a hidden origin", "only a referrer", "a sibling"],
)
def test_a_change_from_another_origin_is_refused(desk, headers):
    before, client = desk.files(), desk.client()
    assert {ask(client, route, **headers).status_code for route in CHANGES} == {403}
    assert desk.files() == before


@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test:80", "x@localhost"])
def test_a_foreign_host_is_refused(desk, host):
    before, client = desk.files(), desk.app.test_client(use_cookies=False)
    cookie = f"schweizer-80-director={desk.hall.keys[Role.DIRECTOR]}"
    assert {ask(client, route, Host=host, Cookie=cookie).status_code for route in ROUTES} == {400}
    assert desk.files() == before


@pytest.mark.parametrize("role", [Role.PLAYER, Role.DIRECTOR])
def test_every_answer_has_the_security_policy(desk, role):
    client = desk.client(role)
    for route in [*ROUTES, ("GET", "/nothing"), ("PUT", "/")]:
        policy = ask(client, route).headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy, route
        assert "frame-ancestors 'none'" in policy, route


@pytest.mark.parametrize("role", [Role.PLAYER, Role.HELPER])
@pytest.mark.parametrize(
    "text", [CUP, f'{CUP}%new "A" "born 1987-06-23"\n'], ids=["open", "broken"]
)
def test_only_the_director_sees_a_date_of_birth_or_a_key(desk, role, text):
    (desk.path / "cup.pgn").write_text(text)
    client = desk.client(role)
    for route in ROUTES:
        page = ask(client, route).text
        assert not any(secret in page for secret in ["1987", *desk.hall.keys.values()]), route
    assert "1987" in desk.open("/desk/cup/player?name=A").html


def test_no_address_reaches_another_file(desk):
    others = [desk.path.parent / "outer.pgn", desk.path / "notes.txt", desk.path / ".hidden.pgn"]
    for file in others:
        file.write_text(entrants(["Secret", "B"]))
    names = [
        "..%2Fouter",
        "../outer",
        "..%5Couter",
        "notes.txt",
        ".hidden",
        "cup.pgn%00",
        "..%2Fapp.py",
    ]
    names.append(quote(str(others[0].with_suffix("")), safe=""))
    client = desk.client()
    for method, address in ROUTES:
        for part in (part for part in ("/cup", "/style.css") if part in address):
            for name in names:
                answer = ask(client, (method, address.replace(part, f"/{name}")))
                assert answer.status_code in (404, 405, 308), (address, name)


def test_a_desk_for_one_file_reaches_no_other(desk):
    (desk.path / "other.pgn").write_text(entrants(["Secret", "B"]))
    before, single = desk.files(), Desk(desk.path / "cup.pgn")
    assert single.open("/desk/other/players").status == 404
    assert "Secret" not in single.open("/desk/members").text
    assert "Round 2" in single.open("/desk/").text
    assert (
        single.client().post("/desk/new", data={"name": "X", "system": "swiss"}).status_code == 403
    )
    assert desk.files() == before


@pytest.mark.parametrize("name", ["../../away", "C:\\away", ".away", "nul", "?!"])
def test_a_new_event_stays_in_the_folder(desk, name):
    desk.open("/desk/").press("Start, and", name=name)
    desk.open("/desk/").press("Start from", file=upload(f"{name}.pgn", CUP))
    assert len(desk.hall.folder.sections()) == 3
    assert [file.name for file in desk.path.parent.iterdir()] == ["hall"]


def test_an_upload_has_a_stated_limit(desk):
    client, size = desk.client(), {"CONTENT_LENGTH": str(UPLOAD_LIMIT + 1)}
    for _, address in CHANGES:
        answer = client.post(address, data={"file": upload("a.csv", "A")}, environ_overrides=size)
        assert (answer.status_code, "the limit is 20 MB" in answer.text) == (413, True), address
    assert "20 MB" in desk.open("/desk/").text
    assert "20 MB" in desk.open("/desk/cup/players").text


def test_a_workbook_that_unpacks_past_its_limit_is_refused(desk, monkeypatch):
    monkeypatch.setattr("schweizer.formats.lists.workbook.MAX_UNPACKED_BYTES", 10**6)
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", bytes(2 * 10**6))
    page = desk.open("/desk/cup/players").press(
        "Show what", file=upload("a.xlsx", packed.getvalue())
    )
    assert "unpacks to 2 MB, and the limit is 1 MB" in page.text
