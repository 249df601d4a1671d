"""The draft that a model edits. The guard judges every change at once, so the draft never has a hard fault."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core import metrics
from core.model.tools import Result, ToolError
from slides.deck import Deck
from slides.diff import Comparison
from slides.layout.tree import SlideTree
from slides.operations.base import Operation
from slides.snapshot import Slide
from workers.guard.contract import Contract, Standing
from workers.guard.faults import Code, Fault, Severity
from workers.guard.figures import Provenance, Support, Verdict
from workers.guard.judge import judge
from workers.guard.sourcing import Figures, verdicts
from workers.tools.shelf import Shelf
from workers.tools.sources import Sources

_MOST_FAULTS = 12


@dataclass(frozen=True)
class Made:
    data: bytes
    report: str = ""  # for the model: new ids and the like
    trees: Mapping[int, SlideTree] = field(default_factory=dict)  # of composed slides, by id


@dataclass(frozen=True)
class Change:
    """One call's work, in a form that can be done again on another draft of the same deck."""

    make: Callable[[bytes], Made]  # raises Failed
    names: tuple[str, ...]  # of its operations, or "compose"
    support: Support | None = None
    operations: Sequence[Operation] = ()
    borrowed: Sequence[Slide] = ()  # those of other files that it brings in, whose figures are not new


class Failed(ToolError):
    """A change could not be made. The codes are for lessons."""

    def __init__(self, message: str, name: str, code: str) -> None:
        super().__init__(message)
        self.name, self.code = name, code


@dataclass(frozen=True)
class Attempt:
    names: tuple[str, ...]
    faults: tuple[str, ...]  # codes


@dataclass(frozen=True)
class Draft:
    data: bytes
    changes: tuple[Change, ...] = ()
    supports: Mapping[int, Support] = field(default_factory=dict)
    trees: Mapping[int, SlideTree] = field(default_factory=dict)  # of the slides that are still just as composed
    faults: Sequence[Fault] = ()  # none of them hard

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.data)

    def faults_of(self, severity: Severity) -> list[Fault]:
        return [fault for fault in self.faults if fault.severity is severity]


@dataclass
class Workbench:
    original: bytes
    contract: Contract
    standing: Standing
    sources: Sources
    shelf: Shelf
    kept: Mapping[int, Provenance] = field(default_factory=dict)  # by slide id, for the original's figures
    refuses_flaws: bool = False  # a change that harms the look is dropped too
    translated_into: str | None = None

    def __post_init__(self) -> None:
        self._drafts = [Draft(self.original)]
        self.before = self._drafts[0].deck
        self.attempts: list[Attempt] = []
        self.last_was_refused = False
        self.refusals: Sequence[Fault] = ()  # the guard's reasons, if it was the guard
        self.accounted: set[int] = set()  # slides that code or other conversations have answered for

    @property
    def draft(self) -> Draft:
        return self._drafts[-1]

    @property
    def key(self) -> str:
        """For the names of its conversations, which must not be replayed on another deck."""
        return hashlib.sha256(self.original).hexdigest()[:8]

    @property
    def is_changed(self) -> bool:
        return bool(self.before.package.differences(self.draft.deck.package))

    def attempt(self, *changes: Change) -> Result:
        """Make all of these changes, or raise ToolError and make none."""
        names = tuple(dict.fromkeys(name for change in changes for name in change.names))
        draft, reports = self.draft, []
        self.last_was_refused, self.refusals = True, ()
        try:
            for change in changes:
                made = change.make(draft.data)
                draft = _after(draft, change, made)
                reports.append(made.report)
        except Failed as failure:
            self.attempts.append(Attempt((failure.name,), (failure.code,)))
            raise
        if draft.data == self.draft.data:
            self.last_was_refused = False
            return Result(" ".join([*reports, "That changed nothing."]).strip(), needs_reading=True)
        draft = replace(
            draft, faults=judge(self.before, draft.deck, self.contract, self.standing, self._figures(draft))
        )
        flaws = draft.faults_of(Severity.LOOK)
        refused = draft.faults_of(Severity.HARD) or (flaws if self.refuses_flaws else [])
        self.attempts.append(Attempt(names, tuple(dict.fromkeys(fault.code for fault in refused or flaws))))
        if refused:
            metrics.count("guard_failures")
            self.refusals = refused
            raise ToolError(f"Nothing in this call was applied.\n{in_words(refused)}")
        fresh = [flaw for flaw in flaws if flaw not in self.draft.faults]
        self._drafts.append(draft)
        self.last_was_refused = False
        report = " ".join(["Applied.", *filter(None, reports)])
        report += f"\nThe draft now has:\n{in_words(fresh)}" if fresh else ""
        if remaining := sorted({flaw.number or 0 for flaw in flaws if flaw not in fresh}):
            report += f"\nFaults that you were told of remain on slides {remaining}."
        return Result(report, needs_reading=bool(fresh))

    def take_back(self) -> bool:
        """Drop the latest change. False if there was none."""
        if len(self._drafts) == 1:
            return False
        self._drafts.pop()
        return True

    def drop_flawed_changes(self) -> None:
        while self.draft.faults_of(Severity.LOOK):
            self._drafts.pop()

    def verdicts(self) -> dict[int, Verdict]:
        """By slide id, for those whose words or data have changed."""
        return verdicts(Comparison(self.before, self.draft.deck), self._figures(self.draft))

    def _figures(self, draft: Draft) -> Figures:
        # Once it has been told of an uncited figure, a true one may stand wherever in the material it is.
        was_told = any(Code.UNSOURCED in attempt.faults for attempt in self.attempts)
        return Figures(
            self.sources.evidence,
            draft.supports,
            self.sources.results,
            self.kept,
            borrowed=[slide for change in draft.changes for slide in change.borrowed],
            cite_all=was_told,
            translated_into=self.translated_into,
        )


def in_words(faults: Sequence[Fault]) -> str:
    lines = [f"- {fault.message}" for fault in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"- and {len(faults) - _MOST_FAULTS} more.")
    return "\n".join(lines)


def _after(draft: Draft, change: Change, made: Made) -> Draft:
    touched = Comparison(draft.deck, Deck(made.data)).edited
    supports = dict(draft.supports)
    for slide in touched if change.support else ():
        supports[slide] = _joined(supports.get(slide, Support()), change.support or Support())
    trees = {slide: tree for slide, tree in draft.trees.items() if slide not in touched}
    return Draft(made.data, (*draft.changes, change), supports, trees | dict(made.trees))


def _joined(earlier: Support, later: Support) -> Support:
    """The later comes first, since it may correct a working."""
    joined = {}
    for name, value in later:
        before = getattr(earlier, name)
        if isinstance(value, list):
            joined[name] = value + [item for item in before if item not in value]
        else:
            joined[name] = value or before
    return Support(**joined)
