"""A rating list as a page of its own."""

from markupsafe import Markup

from schweizer.errors.wording import counted
from schweizer.ratings.listing import Ratings
from schweizer.views.report import framed
from schweizer.views.report.charts import chart_of
from schweizer.views.report.documents import templates

# What a reader needs to know of the figures. The other notices name files, and are the author's.
_FOR_READERS = ("fit-summary", "ratings-not-fixed", "players-hidden")


def rating_list_page(ratings: Ratings, title: str) -> str:
    details = [counted(len(ratings.players), "player"), f"{ratings.method.capitalize()}'s method"]
    document = (
        templates()
        .get_template("rating-list.html")
        .render(
            ratings=ratings,
            chart=chart_of(ratings.players),
            remarks=[notice.message for notice in ratings.notices if notice.code in _FOR_READERS],
            unrated=[player.name for player in ratings.players if player.rating is None],
        )
    )
    return framed(title, details, [Markup(document)])
