"""What every HTML page shares: the stylesheet, and how a value is written."""

from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from schweizer.errors.wording import counted
from schweizer.views.standings import points_text
from schweizer.views.tables import cell_text, printable


@cache
def stylesheet(parts: tuple[str, ...] = ("base", "documents", "players")) -> str:
    folder = files("schweizer.views") / "styles"
    return "\n".join((folder / f"{part}.css").read_text("utf-8") for part in parts)


def score_text(thousandths: int) -> str:
    """Points as a chess player writes them: 2½ for 2.5."""
    text = points_text(thousandths)
    if text == "0.5":
        return "½"
    return f"{text[:-2]}½" if text.endswith(".5") else text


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
    made.filters["counted"] = counted
    return made


def _shown(value: object) -> str:
    return value if isinstance(value, Markup) else printable(cell_text(value))
