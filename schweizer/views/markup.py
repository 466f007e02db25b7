"""What every HTML page shares: the stylesheet, and how a value is written."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from schweizer.errors.wording import capitalised, counted
from schweizer.views.standings import points_text
from schweizer.views.tables import cell_text, printable

_QUARTERS = {"25": "¼", "5": "½", "75": "¾"}


@cache
def stylesheet(parts: tuple[str, ...] = ("base", "documents", "players")) -> str:
    folder = files("schweizer.views") / "styles"
    return "\n".join((folder / f"{part}.css").read_text("utf-8") for part in parts)


def score_text(thousandths: int) -> str:
    """Points as a chess player writes them: 2½ for 2.5."""
    return _in_quarters(points_text(thousandths))


def figure(value: object) -> object:
    """A number in the manner of the points, if it is one. Anything else stays as it is."""
    if isinstance(value, Fraction | Decimal | float):
        return _in_quarters(cell_text(Fraction(value)))
    return value


def _in_quarters(text: str) -> str:
    whole, _, part = text.partition(".")
    if part not in _QUARTERS:
        return text
    return (whole.removesuffix("0") if int(whole) == 0 else whole) + _QUARTERS[part]


def environment(*packages: str) -> jinja2.Environment:
    """For the `templates` folders of these packages. Text stays text, and None is empty."""
    made = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package) for package in packages]),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    made.filters["points"] = score_text
    made.filters["figure"] = figure
    made.filters["counted"] = counted
    made.filters["capitalised"] = capitalised
    return made


def _shown(value: object) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Markup) else printable(value)
    return printable(cell_text(value))
