"""The engines of an event: read from their file, matched to the players, and each one checked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from schweizer.errors import InputError, Notice, blaming
from schweizer.formats.options import AS_FOUND, ReadOptions
from schweizer.formats.spelling import did_you_mean
from schweizer.model.tournament import Tournament
from schweizer.play.books.openings import Book
from schweizer.play.books.positions import Opening, Skill
from schweizer.play.engines.check import Findings, Trial
from schweizer.play.engines.config import EnginesFile
from schweizer.play.engines.setup import Engine
from schweizer.play.fixtures import engines_of, stand_ins
from schweizer.play.logs import add_to_log
from schweizer.play.referee import Adjudication
from schweizer.play.venues import Venue
from schweizer.systems.openings import Sharing


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`overrides` replace the defaults of the engines file, and `rounds` is the last to play."""

    engines_file: Path
    overrides: Mapping[str, Any] = field(default_factory=dict)
    rounds: int | None = None
    book: Book | None = None
    openings_by: Sharing = "meeting"
    adjudication: Adjudication = field(default_factory=Adjudication)
    read_as: ReadOptions = AS_FOUND
    log: Path | None = None
    replays_faults: bool = False


class EngineField:
    """The engines file is read anew each time, since a late entrant may have been added to it."""

    def __init__(self, plan: Plan, venue: Venue, tell: Callable[[Iterable[Notice]], None]) -> None:
        self._plan, self._venue, self._tell = plan, venue, tell
        self._checked: dict[str, tuple[Engine, Findings]] = {}

    def everyone(self) -> list[Engine]:
        file = EnginesFile(self._plan.engines_file, self._plan.overrides)
        return self._fit(file.engines(), is_everyone=True)

    def of(
        self, tournament: Tournament, spellings: Mapping[str, str], seated: Iterable[str] = ()
    ) -> dict[str, Engine]:
        """Those of the active players and of any others who are seated."""
        active = [player.name for player in tournament.players if player.active]
        file = EnginesFile(self._plan.engines_file, self._plan.overrides)
        with blaming(str(self._plan.engines_file)):
            found = engines_of(dict.fromkeys([*active, *seated]), spellings, file)
        self._tell(stand_ins(found, file.names))
        engines = self._fit(list(found.values()), is_everyone=len(found) == len(file.names))
        return dict(zip(found, engines, strict=True))

    def _fit(self, engines: Sequence[Engine], is_everyone: bool) -> list[Engine]:
        """The engines as they have to be run."""
        with blaming(str(self._plan.engines_file)):
            if new := [engine for engine in engines if not self._findings(engine)]:
                for engine, findings in zip(new, self._check(new), strict=True):
                    self._checked[engine.name] = engine, findings
            found = list(filter(None, map(self._findings, engines)))
            if new:
                self._review_shared_options(found, is_everyone)
        return [findings.engine for findings in found]

    def _findings(self, engine: Engine) -> Findings | None:
        known, findings = self._checked.get(engine.name, (None, None))
        return findings if known == engine else None

    def _check(self, engines: Sequence[Engine]) -> list[Findings]:
        plan = self._plan
        opening, tables = plan.book[0] if plan.book else Opening(), plan.adjudication.tablebases
        found = self._venue.check([Trial(e, opening, tables, bool(plan.log)) for e in engines])
        for findings in found:
            if plan.log:
                self._tell(add_to_log(plan.log, f"Check of {findings.engine.name}", findings.log))
        for findings in found:
            if findings.refusal:
                raise InputError("{reason}", code="engine-refused", reason=findings.refusal)
            if findings.doubt:
                notice = Notice(
                    "{doubt}; it may not know that kind of limit",
                    code="engine-limit-doubt",
                    doubt=findings.doubt,
                )
                self._tell([notice])
            for skill in Skill:
                if plan.book and skill not in findings.skills:
                    plan.book.require_none_needs(skill, findings.engine.name)
        return found

    def _review_shared_options(self, found: Sequence[Findings], is_everyone: bool) -> None:
        """An option in [defaults] is for those that have it. If none does, it may be misspelt."""
        for name in sorted({name for each in found for name in each.engine.shared_options}):
            lacking = [each.engine.name for each in found if name.lower() not in each.options]
            if is_everyone and len(lacking) == len(found):
                offered = sorted(
                    {option.name for each in found for option in each.options.values()}
                )
                raise InputError(
                    'no engine has the option "{name}"{hint}',
                    code="unknown-option",
                    name=name,
                    hint=did_you_mean(name, offered),
                )
            if lacking:
                notice = Notice(
                    '{lacking:quoted} {verb} no option "{name}", so that default is left out there',
                    is_warning=False,
                    code="option-left-out",
                    name=name,
                    lacking=lacking,
                    verb="have" if lacking[1:] else "has",
                )
                self._tell([notice])
