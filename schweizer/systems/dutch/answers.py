"""The answers to "why?" and "what if?" under FIDE's Dutch rules."""

from collections.abc import Iterator

from schweizer.errors import PairingError
from schweizer.errors.wording import Problem
from schweizer.matching.sets import holds
from schweizer.model.arguments import as_fraction
from schweizer.model.games import BYE_NAME, COLOUR_NAMES
from schweizer.systems.dutch import sentences as words
from schweizer.systems.dutch.explain import DutchExplanation, OtherRound
from schweizer.systems.explanation import (
    Answer,
    Answers,
    Passage,
    Row,
    forbidden_answer,
    origin_text,
    question,
)
from schweizer.systems.revisions import amended_players, amendment_sentence


class DutchAnswers(Answers[DutchExplanation]):
    def about_round(self) -> Answer:
        explanation, spoken = self.explanation, []
        for white, black in explanation.games():
            if black != BYE_NAME and (lines := [*self._by_hand(white), *self._faults(white)]):
                board = explanation.seats[white].board
                spoken.append(Passage(f"Board {board}, {white} - {black}:", lines))
        if explanation.bye is not None:
            spoken += [self._seat(explanation.bye), *self._why_off_level(explanation.bye)]
        spoken += self._of_the_round()
        names = explanation.everyone.names[:-1]
        rows = list(map(self._row, names))
        return Answer(spoken, [self._table(*names)], rows, rows)

    def about_player(self, name: str) -> Answer:
        explanation = self.explanation
        explanation.card(name)
        both = self._players(name, explanation.seats[name].opponent)
        spoken = [self._seat(name), *self._why_off_level(name)]
        told = set(spoken[-1].lines)
        spoken += [other for other in self._next_best(name) if told.isdisjoint(other.lines)]
        spoken += [*self._of_the_round(), *map(self._card, both)]
        why = [line for passage in spoken for line in (str(passage.heading), *passage.lines)]
        row = self._row(name)
        return Answer(spoken, [self._table(*both)], {**row, "why": why}, [row])

    def what_if(self, name: str, other: str | None) -> Answer:
        explanation, opponent = self.explanation, other or BYE_NAME
        try:
            explanation.require_director_to_allow(name, other)
        except PairingError as error:
            return forbidden_answer(name, other, error)
        breaks, criterion = explanation.breaches(name, opponent), None
        heading = question(name, other)
        changed = amended_players(explanation.round, name, other or explanation.bye)
        if explanation.seats[name].opponent == opponent:
            heading = f"That is already so in round {explanation.round.number}."
            lines = list(self._seat(name).lines)
        elif breaks:
            lines = [words.breach(each, explanation.card(name), opponent) for each in breaks]
        elif not explanation.can_weigh(name, other):
            lines = [*changed, words.LEGAL]
        elif name not in explanation.field.rank:
            lines = ["The director has asked for that board."]
        elif best := explanation.best_with(name, 1 << explanation.field.seat_of(opponent)):
            lines = [*changed, self._verdict(best, name)]
            criterion = best.shortfall and best.shortfall.criterion
        else:
            breaks, lines = ["C4"], [words.INCOMPLETE]
        both = self._players(name, opponent)
        row = {"opponent": opponent, "allowed": not breaks, "breaks": " ".join(breaks)}
        last = {"criterion": criterion}
        data = {**row, "breaks": breaks, "players": list(map(self._row, both)), "why": lines}
        spoken = [Passage(heading, lines), *self._of_the_round()]
        return Answer(spoken, [self._table(*both)], data | last, [row | last])

    def first_fault(self) -> str | None:
        """Why the round in the file is not FIDE's: an absolute criterion, another, or a colour."""
        explanation = self.explanation
        games = [game for game in explanation.games() if not explanation.is_fixed(game[0])]
        for white, _ in games:
            for breach in self._breaches(white):
                return breach.removesuffix(".")
        if explanation.round.is_reseated:
            return None
        if shortfall := explanation.own_shortfall():
            return f"so it has {words.drawback(explanation.field, shortfall)}"
        for white, black in games:
            if black != BYE_NAME and (
                fault := words.colour_fault(explanation.everyone, white, black)
            ):
                return fault
        return None

    def _seat(self, name: str) -> Passage:
        """Where the player sits, and why with that colour."""
        explanation = self.explanation
        board, opponent, colour = explanation.seats[name]
        start = f"In round {explanation.round.number}, {name} has"
        lines = [*self._by_hand(name), *self._faults(name)]
        if colour is None:
            return Passage(f"{start} the bye, on {self._points(name)}.", lines)
        if not explanation.is_fixed(name) and name not in explanation.round.amendments:
            sides = (name, opponent) if colour == "W" else (opponent, name)
            lines.append(words.colours(explanation.everyone, *sides))
        return Passage(
            f"{start} {COLOUR_NAMES[colour]} against {opponent} on board {board}.", lines
        )

    def _by_hand(self, name: str) -> Iterator[str]:
        if sentence := amendment_sentence(self.explanation.round, name):
            yield sentence
        elif self.explanation.is_fixed(name):
            yield "The board was fixed by hand."

    def _breaches(self, name: str) -> Iterator[str]:
        explanation = self.explanation
        opponent = explanation.seats[name].opponent
        for criterion in explanation.breaches(name, opponent):
            yield words.breach(criterion, explanation.card(name), opponent)
        if explanation.are_kept_apart(name, opponent):
            yield f"The director keeps {name} and {opponent} apart."

    def _faults(self, name: str) -> Iterator[str]:
        """A board that was made by hand, or by another program, may not be FIDE's."""
        explanation = self.explanation
        yield from self._breaches(name)
        due = explanation.due_opponent(name)
        if due and due != explanation.seats[name].opponent:
            yield f"By FIDE's rules, {words.would_meet(name, due)}."

    def _of_the_round(self) -> Iterator[Passage]:
        """What goes with any answer."""
        explanation, number = self.explanation, self.explanation.round.number
        if explanation.everyone.history.has_virtual_points(number):
            yield Passage(f"The scores of round {number} include virtual points.")
        if explanation.best is None and explanation.round.is_reseated:
            yield Passage(words.NOT_REPLAYED)
        elif explanation.obstacle:
            values = {"reason": explanation.obstacle.problem}
            yield Passage(Problem("not-replayed", "As the file stands, {reason}.", None, values))
        elif shortfall := explanation.own_shortfall():
            line = f"It has {words.drawback(explanation.field, shortfall)}."
            yield Passage("The round in the file is not the one that FIDE's rules give.", [line])

    def _why_off_level(self, name: str) -> Iterator[Passage]:
        """Why the player floats or has the bye: what would be worse without that."""
        explanation = self.explanation
        if not explanation.follows_the_rules(name):
            return
        field, opponent = explanation.field, explanation.seats[name].opponent
        rank, seat = field.rank[name], field.seat_of(opponent)
        group = field.group_of(rank)
        if seat == field.bye:
            yield Passage(f"Why the bye for {name}?", list(self._bye_lines(name)))
        elif not holds(group, seat):
            way, gap = "down" if rank < seat else "up", f"{opponent}, on {self._points(opponent)}"
            heading = f"Why is {name}, on {self._points(name)}, paired {way} to {gap}?"
            as_high = (1 << group.bit_length()) - 1
            others = as_high if way == "down" else group | ~as_high
            yield Passage(heading, list(self._float_lines(name, others)))

    def _float_lines(self, name: str, others: int) -> Iterator[str]:
        explanation = self.explanation
        field = explanation.field
        peers = field.group_of(field.rank[name]) & ~(1 << field.rank[name])
        if not peers:
            everyone = explanation.everyone
            is_alone = everyone.group_of(everyone.rank[name]).bit_count() == 1
            yield words.ALONE if is_alone else words.OTHERS_BY_HAND
        elif not peers & explanation.allowed(name):
            yield "The absolute rules, or the director's, bar everyone else on that score."
        if best := explanation.best_with(name, others):
            yield f"In the best round without that, {words.would_meet(name, best.opponent)}."
            yield self._verdict(best, name)
        elif others & explanation.allowed(name):
            yield "Without that, the players could not all be paired (C4)."

    def _bye_lines(self, name: str) -> Iterator[str]:
        explanation = self.explanation
        field, everyone = explanation.field, explanation.everyone
        score = field.scores[field.rank[name]]
        lower = [c for c, own in zip(everyone.cards, everyone.scores, strict=True) if own < score]
        eligible = [card.player.name for card in lower if card.may_have_bye]
        if not lower:
            yield "Nobody has fewer points."
        elif not eligible:
            yield "Everyone with fewer points has had a bye or a win by forfeit (C2)."
        elif field.named(eligible):
            yield "If someone with fewer points had it, the others could not all be paired (C4)."
        else:
            yield "Everyone with fewer points who may have it has a board that was made by hand."
        if best := explanation.best_with(name, ~(1 << field.bye)):
            yield f"The next best round gives it to {best.bye}."
            yield self._verdict(best, name)
        else:
            yield "No legal round gives it to anyone else."

    def _next_best(self, name: str) -> Iterator[Passage]:
        explanation = self.explanation
        opponent = explanation.seats[name].opponent
        if opponent == BYE_NAME or not explanation.follows_the_rules(name):
            return
        if best := explanation.best_with(name, ~(1 << explanation.field.seat_of(opponent))):
            asked = question(name, None if best.opponent == BYE_NAME else best.opponent)
            yield Passage(asked, [self._verdict(best, name)])
        else:
            yield Passage(f"The rules and the field leave {name} no other opponent.")

    def _verdict(self, other: OtherRound, name: str) -> str:
        if other.shortfall is None:
            return "That is what FIDE's rules give."
        return f"That would mean {words.drawback(self.explanation.field, other.shortfall, name)}."

    def _card(self, name: str) -> Passage:
        everyone = self.explanation.everyone
        is_topscorer = holds(everyone.topscorers, everyone.rank[name])
        lines = words.card_lines(self.explanation.card(name), everyone.round, is_topscorer)
        return Passage(f"{name} is in the score group of {self._points(name)}.", lines)

    def _players(self, *names: str) -> list[str]:
        return [name for name in names if name in self.explanation.everyone.rank]

    def _points(self, name: str) -> str:
        everyone = self.explanation.everyone
        return words.score_text(everyone.scores[everyone.rank[name]])

    def _table(self, *names: str) -> Passage:
        origin = origin_text(self.explanation.round.number, self.explanation.is_in_file)
        rows = map(self._row, names)
        table = [{**row, "may_have_bye": "yes" if row["may_have_bye"] else "no"} for row in rows]
        return Passage(f"{origin}, under FIDE's Dutch rules:", table=table)

    def _row(self, name: str) -> Row:
        everyone, seat = self.explanation.everyone, self.explanation.seats[name]
        card = everyone.cards[everyone.rank[name]]
        preference = card.preference
        last, before = (way and way.value for way in card.recent_floats(everyone.round))
        return {
            "score_group": as_fraction(card.pairing_score(everyone.round)),
            "name": name,
            "colours": card.colours,
            "preference": preference and COLOUR_NAMES[preference.colour],
            "strength": preference and preference.strength.value,
            "last_float": last,
            "float_before": before,
            "may_have_bye": card.may_have_bye,
            "board": seat.board,
            "colour": seat.colour and COLOUR_NAMES[seat.colour],
            "opponent": seat.opponent,
        }
