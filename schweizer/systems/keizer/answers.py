"""Why a Keizer round is as it is, in sentences."""

from collections.abc import Iterable, Iterator

from schweizer.errors import Notice
from schweizer.errors.wording import counted
from schweizer.model.games import BYE_NAME, Round
from schweizer.model.pairing import Board
from schweizer.model.rules import Avoidance, FixedBoard
from schweizer.model.tournament import Tournament
from schweizer.systems.candidates import Sides, sides_in
from schweizer.systems.explanation import Answer, Answers, Passage, Row, origin_text, question
from schweizer.systems.keizer.pairer import KeizerPairer, WhiteBy
from schweizer.systems.revisions import amended_players, amendment_sentence
from schweizer.systems.swiss.rules import require_board

_MOST_PASSED_OVER = 6
_WHITE_BY = {
    WhiteBy.BALANCE: "being further behind on Whites",
    WhiteBy.RETURN_GAME: "after Black when they last met",
    WhiteBy.RANK: "as the lower-ranked of two who are level on colours",
}


class KeizerExplanation:
    """`round` is the posted one if that is given. `due` has the opponents that the rules give."""

    def __init__(self, before: Tournament, posted: Round | None) -> None:
        self.pairer = KeizerPairer(before)
        pairing = self.pairer.pairing()
        self.round, self.is_in_file = posted or pairing.as_round(), posted is not None
        self.notices: tuple[Notice, ...] = () if posted else pairing.notices
        self.boards: tuple[Board, ...] = ()
        self.seed = before.settings.seed
        self.due, self.opponents = _mates(self.pairer.seatings), _mates(sides_in(self.round))

    @property
    def bye(self) -> str | None:
        return self.opponents.get(BYE_NAME)


class KeizerAnswers(Answers[KeizerExplanation]):
    @property
    def _pairer(self) -> KeizerPairer:
        return self.explanation.pairer

    def about_round(self) -> Answer:
        explanation = self.explanation
        origin = origin_text(explanation.round.number, explanation.is_in_file)
        rule = "From the top of the ranking down, each player takes the next whom they may meet."
        spoken, rows = [Passage(f"{origin}.", [rule])], list(self._rows())
        data = [{**row, "why": list(self._about_seat(row["white"]))} for row in rows]
        for row in data:
            heading = f"Board {row['board']}, {row['white']} - {row['black']}:"
            is_bye = row["black"] == BYE_NAME
            spoken.append(
                Passage(f"{row['white']} has the bye:" if is_bye else heading, row["why"])
            )
        return Answer(spoken, [self._figures(rows)], data, rows)

    def about_player(self, name: str) -> Answer:
        require_board(self._pairer.field, name, None)
        rows = [row for row in self._rows() if name in (row["white"], row["black"])]
        opponent, why = self.explanation.opponents.get(name), list(self._about_seat(name, False))
        what = "has the bye" if opponent == BYE_NAME else f"meets {self._ranked(opponent)}"
        heading = f"In round {self.explanation.round.number}, {self._ranked(name)} {what}."
        others = {other: self._why_not(name, other) for other in self._neighbours(name)}
        spoken = [Passage(question(name, other), [reason]) for other, reason in others.items()]
        data = {
            "board": {**rows[0], "why": why} if rows else None,
            "alternatives": [{"opponent": other, "why": [own]} for other, own in others.items()],
        }
        return Answer([Passage(heading, why), *spoken], [self._figures(rows)], data, rows)

    def what_if(self, name: str, other: str | None) -> Answer:
        require_board(self._pairer.field, name, other)
        explanation, opponent = self.explanation, other or BYE_NAME
        if explanation.opponents.get(name) == opponent:
            heading = f"That is already so in round {explanation.round.number}."
            why = list(self._about_seat(name))
        else:
            heading = question(name, other)
            why = [*amended_players(explanation.round, name, other), self._why_not(name, opponent)]
        row = {"opponent": opponent, "why": " ".join(why)}
        return Answer([Passage(heading, why)], (), row | {"why": why}, [row])

    def _about_seat(self, name: str, with_passed_over: bool = True) -> Iterator[str]:
        explanation, pairer = self.explanation, self._pairer
        opponent, due = explanation.opponents.get(name), explanation.due.get(name)
        if by_hand := amendment_sentence(explanation.round, name):
            yield by_hand
        elif self._is_fixed(name):
            yield "The director fixed this by hand."
        if opponent != due and due is not None:
            yield f"By the rules, {_would_meet(name, due)}."
        if opponent is None or opponent != due or self._is_fixed(name):
            return
        if opponent == BYE_NAME:
            yield from self._about_bye(name)
            return
        higher, lower = sorted((name, opponent), key=pairer.rank.__getitem__)
        yield f"{self._ranked(higher)} takes {self._ranked(lower)}."
        for other in self._passed_over(higher, lower) if with_passed_over else ():
            yield f"Why not {other}? {self._why_not(higher, other)}"
        if number := pairer.met_too_recently(name, opponent):
            yield f"They met in round {number}, but this round cannot do without a rematch."
        white, rule = pairer.white(name, opponent)
        meeting = explanation.round.by_sides[frozenset((name, opponent))]
        if meeting.white == white:
            yield f"{white} has White, {_WHITE_BY[rule]}."
        elif not by_hand:
            yield f"By the rules, {white} would have White."

    def _about_bye(self, name: str) -> Iterator[str]:
        byes, names = self._pairer.byes, self._pairer.names
        had = f"only {counted(byes[name], 'bye')}" if byes[name] else "none yet"
        yield f"It goes to the lowest-ranked of those present who have had {had}."
        below = names[names.index(name) + 1 :]
        for other in [own for own in below if byes[own] <= byes[name]][:_MOST_PASSED_OVER]:
            yield f"Why not {other}? {self._why_not(other, BYE_NAME)}"

    def _passed_over(self, higher: str, lower: str) -> list[str]:
        """Those between them who had no board yet when the higher chose."""
        names, rank, due = self._pairer.names, self._pairer.rank, self.explanation.due
        between = names[names.index(higher) + 1 : names.index(lower)]
        free = [name for name in between if rank.get(due[name], rank[name]) > rank[higher]]
        return free[:_MOST_PASSED_OVER]

    def _neighbours(self, name: str) -> list[str]:
        """Those next to the player in the ranking, and any nearer than the opponent."""
        names, opponent = self._pairer.names, self.explanation.opponents.get(name)
        own = names.index(name)
        other = names.index(opponent) if opponent in names else own
        near = names[max(min(own - 1, other), 0) : max(own + 1, other) + 1]
        near.sort(key=lambda each: abs(names.index(each) - own))
        return [each for each in near if each not in (name, opponent)][:_MOST_PASSED_OVER]

    def _why_not(self, name: str, other: str) -> str:
        pairer, due = self._pairer, self.explanation.due
        if due[name] == other:
            return "That is what the rules give."
        if fixed := next(filter(self._is_fixed, (name, other)), None):
            seat = "the bye" if fixed == BYE_NAME else f"the board of {fixed}"
            return f"The director has fixed {seat} by hand."
        if other == BYE_NAME:
            return self._against_bye(name)
        rules = (rule for rule in pairer.rules if isinstance(rule, Avoidance))
        if any({name, other} <= set(rule.players) for rule in rules):
            return "The director keeps them apart."
        if number := pairer.met_too_recently(name, other):
            between = counted(pairer.window, "round")
            return f"They met in round {number}, and {between} must lie between two meetings."
        if due.get(BYE_NAME) in (name, other):
            return f"{due[BYE_NAME]} has the bye, which is given first."
        higher, lower = sorted((name, other), key=pairer.rank.__getitem__)
        for taken in (higher, lower):
            if pairer.rank[due[taken]] < pairer.rank[higher]:
                return f"{self._ranked(due[taken])} chooses earlier, and takes {taken}."
        if pairer.rank[due[higher]] < pairer.rank[lower]:
            return f"{self._ranked(due[higher])} is nearer to {higher} in the ranking."
        return self._dead_end()

    def _against_bye(self, name: str) -> str:
        pairer, holder = self._pairer, self.explanation.due.get(BYE_NAME)
        if holder is None:
            return f"{len(pairer.names)} players leave no bye."
        if pairer.byes[name] > pairer.byes[holder]:
            return f"{name} has had more byes than {holder}."
        if pairer.byes[name] == pairer.byes[holder] and pairer.rank[name] < pairer.rank[holder]:
            return f"{self._ranked(holder)} is lower in the ranking."
        return self._dead_end()

    def _dead_end(self) -> str:
        apart = any(isinstance(rule, Avoidance) for rule in self._pairer.rules)
        boards = ((name, other) for name, other in self.explanation.due.items() if name != BYE_NAME)
        has_rematch = any(self._pairer.met_too_recently(*board) for board in boards)
        rematch = "a further or a more recent rematch" if has_rematch else "a rematch"
        return f"The others would then need {rematch}{', or a board that is forbidden' * apart}."

    def _is_fixed(self, name: str) -> bool:
        boards = (rule for rule in self._pairer.rules if isinstance(rule, FixedBoard))
        return any(name in (board.white, board.black or BYE_NAME) for board in boards)

    def _ranked(self, name: str | None) -> str:
        return f"{name} (rank {self._pairer.rank[name]})" if name in self._pairer.rank else "nobody"

    def _rows(self) -> Iterator[Row]:
        round_, pairer = self.explanation.round, self._pairer
        seats = [(board, white, black) for board, white, black, _ in round_.meetings]
        seats += [(bye.board, bye.player, BYE_NAME) for bye in filter(None, [round_.allocated_bye])]
        for board, *names in sorted(seats):
            row: dict[str, object] = {"board": board}
            for colour, name in zip(("white", "black"), map(str, names), strict=True):
                rank, score = pairer.rank.get(name), pairer.scores.get(name)
                row |= {colour: name, f"{colour}_rank": rank, f"{colour}_score": score}
            yield row

    def _figures(self, rows: list[Row]) -> Passage:
        table = [
            {key: round(own, 2) if own and "score" in key else own for key, own in row.items()}
            for row in rows
        ]
        return Passage("The ranking before the round:", table=table)


def _mates(boards: Iterable[Sides]) -> dict[str, str]:
    return {name: min(sides - {name}) for sides in boards for name in sides}


def _would_meet(name: str, other: str) -> str:
    return f"{name} would have the bye" if other == BYE_NAME else f"{name} would meet {other}"
