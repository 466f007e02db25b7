"""Events and checks for the tests that look at pages."""

import random
from dataclasses import replace

import schweizer
from schweizer.formats.pgn.writer import tournament_pgn
from tests.helpers import played, read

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


def cells(page, selector):
    rows = page.locator(f"{selector} tbody tr")
    return rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText.trim()))")
