"""Events and checks for the tests that look at pages."""

import random
import re
import subprocess
from dataclasses import replace

import schweizer
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import played, program, read

HOSTILE = "<img src=x onerror=alert(1)> & {{7*7}}"

_SURNAMES = "Schwarzenbach Ødegaard Xu Łukasiewicz Almeida Đorđević Papadopoulos Zimmermann Ng Eide"
_FIRST_NAMES = "Katarzyna Wei Zoë Hiroshi Anna Björn Priya Tomás Olga Lars"

# The lowest contrast of any visible text with what lies behind it, by WCAG's formula.
LOWEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const luminance = (colour) => channels(colour).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? ground(element.parentElement) : colour;
  };
  const hasText = (element) => element.checkVisibility()
    && [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  return Math.min(...[...document.body.querySelectorAll("*")].filter(hasText).map((element) => {
    const pair = [getComputedStyle(element).color, ground(element)].map(luminance);
    return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
  }));
}"""

# The texts of those elements that lie wholly inside the window.
IN_VIEW = """(elements) => elements.filter((element) => {
  const box = element.getBoundingClientRect();
  return box.width && box.top >= 0 && box.left >= 0
    && box.bottom <= innerHeight && box.right <= innerWidth;
}).map((element) => element.innerText.trim())"""


# The texts that are cut off or lie outside the window, without a box that scrolls to them.
CUT_OFF = """() => [...document.body.querySelectorAll("main *")].filter((element) => {
  const text = [...element.childNodes].find((node) => node.nodeType === 3 && node.data.trim());
  if (!text || !element.getClientRects().length) return false;
  if (element.closest(".unseen, option, svg")) return false;
  const range = new Range();
  range.selectNodeContents(text);
  const own = range.getBoundingClientRect();
  for (let box = element; box !== document.body; box = box.parentElement) {
    if (box.matches(".scroll, .moves, details:not([open])")) return false;
    const room = box.getBoundingClientRect();
    const excess = Math.max(own.right - room.right, own.bottom - room.bottom, room.top - own.top);
    const ends = getComputedStyle(box).overflow !== "visible" || box.matches(".slide > header");
    if (ends && excess > 3) return true;
  }
  return own.right > innerWidth || (document.body.matches(".wall") && own.bottom > innerHeight);
}).map((element) => element.textContent)"""

LONG_NAMES = [f"Maria Fernanda de los Santos Echeverría {end}" for end in ("Lopez", "Perez")]
LONG_NAMES.append("W" + "olfeschlegel" * 6 + "hausens")
LONG_TITLE = (
    "The Thirty-Seventh International Open Championship of the Northern Counties, " * 2 + "2027"
)


def names(count):
    whole = [f"{last}, {first}" for first in _FIRST_NAMES.split() for last in _SURNAMES.split()]
    return [whole[n % 100] + " II" * (n // 100) for n in range(count)]


def event_text(players, rounds, settings="", pairs_next=True):
    """The PGN of "Spring Open" after so many rounds of random results."""
    entries = "".join(f'%new "{name}" "{2400 - 5 * n}"\n' for n, name in enumerate(names(players)))
    tournament, rng = replace(read(settings + entries), event="Spring Open"), random.Random(1)
    for _ in range(rounds):
        tournament = played(tournament, rng)
    if pairs_next:
        tournament = replace(tournament, schedule=(schweizer.pair_round(tournament).as_round(),))
    return tournament_pgn(tournament)


def long_names(system="swiss"):
    """An event in its second round, in which the title and three names are very long."""
    event = schweizer.Event(f'%EventName "{LONG_TITLE}"\n%System "{system}"\n'.encode())
    for name in [*LONG_NAMES, *names(5)]:
        event.enter(name, 1500)
    event.pair()
    event.enter_results(dict.fromkeys(event.boards().games, "1-0"))
    event.pair()
    return event.to_bytes().decode()


def sheets_of(pdf):
    """The text of each."""
    run = subprocess.run(
        [program("pdftotext"), "-layout", "-", "-"], input=pdf, capture_output=True
    )
    return run.stdout.decode().split("\f")[:-1]


def assert_categories_are_named(sheets):
    """For "Upper" and "Lower", which meet at 2060. On each sheet, a name stands above its rows."""
    rows = 0
    for sheet in sheets:
        label = None
        for found in re.findall(r"Upper|Lower|\b(?:1[7-9]|2[0-4])\d\d$", sheet, re.M):
            if found.isdigit():
                assert label == ("Upper" if int(found) >= 2060 else "Lower"), sheet
                rows += 1
            else:
                label = found
    assert (rows, len(sheets) > 2) == (130, True)


def cells(page, selector):
    rows = page.locator(f"{selector} tbody tr")
    return rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText.trim()))")
