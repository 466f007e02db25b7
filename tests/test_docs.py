"""The commands and the code in the docs run as printed, and print what is shown."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console")], ids=lambda page: page.name
)
def test_console_examples(cli, page):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    shutil.copytree(EXAMPLES, "examples")
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        program, *arguments = shlex.split(command)
        if program == "echo":
            with Path(arguments[2]).open("a", encoding="utf-8") as file:
                print(arguments[0], file=file)
            continue
        code, out, err = cli(*arguments)
        assert (command, code) == (command, 0), err
        assert shown in ("", out + err), command


def test_the_api_examples_run(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "example.py").write_text(
        "".join(blocks(ROOT / "docs" / "api.md", "python")), "utf-8"
    )
    subprocess.run([sys.executable, "-X", "utf8", "example.py"], cwd=tmp_path, check=True)
    assert '[Round "4"]' in (tmp_path / "round.pgn").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_architecture_names_only_what_the_source_has():
    page, package = ROOT / "docs" / "architecture.md", ROOT / "schweizer"
    exec("".join(blocks(page, "python")), {})
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    paths = [path.as_posix() + "/" * path.is_dir() for path in [package, *package.rglob("*")]]
    words = set(re.findall(r"\w+", " ".join(p.read_text("utf-8") for p in package.rglob("*.py"))))
    for path in re.findall(r"`([\w/]+(?:\.py|/))`", prose):
        assert (ROOT / path).exists() or any(own.endswith(f"/{path}") for own in paths), path
    names = re.findall(r"`([A-Z][a-z]\w*|[a-z]+_\w+)[`.(]", prose)
    assert len(names) > 30 and set(names) <= words
