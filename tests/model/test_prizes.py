from decimal import Decimal

import pytest

from schweizer.model.prizes import parse_prize, prizes_in, prizes_text


@pytest.mark.parametrize(
    ("typed", "money"),
    [
        ("100, 50, 25", [100, 50, 25]),
        ("100; 50; 25;", [100, 50, 25]),
        ("100,", [100]),
        ("€1,000, €500, a book", [1000, 500, 0]),
        ("12,50 EUR; 200,-", [12.5, 200]),
        ("100 pounds, 50 Dollars, 500 kroner", [100, 50, 500]),
        ("Cup, engraved; 20", [0, 20]),
        ("1st trophy", [0]),
    ],
)
def test_a_field_is_understood_without_a_question(typed, money):
    assert [(prize.money, prize.doubt) for prize in prizes_in(typed)] == [(m, None) for m in money]


@pytest.mark.parametrize("typed", ["100,50,25", "100 50 25", "500 300 200", "100/50", "30 quid"])
def test_what_may_be_several_prizes_or_money_is_in_doubt(typed):
    (prize,) = prizes_in(typed)
    assert prize.doubt


def test_one_prize_with_a_comma_is_shown_so_that_it_stays_one():
    prizes = [parse_prize("Cup, engraved")]
    assert prizes_in(prizes_text(prizes)) == prizes


@pytest.mark.parametrize(
    ("prize", "share"),
    [
        ("€1,000", "€62.50"),
        ("12.50 EUR", "62.50 EUR"),
        ("200,-", "62.50"),
        ("9 kr + cup", "62.50 kr"),
    ],
)
def test_a_share_is_in_the_currency_of_the_prize(prize, share):
    assert parse_prize(prize).in_its_currency(Decimal("62.5")) == share
