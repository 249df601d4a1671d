"""Run the model's workings on the facts that their numbers stand for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal

from workers.guard.figures.amounts import Amount, fit, fit_of_number
from workers.guard.figures.cited import Cited
from workers.guard.figures.facts import Fact
from workers.guard.figures.formulas import FormulaError, Token, evaluate, tokens_of
from workers.guard.figures.operands import (
    Candidate,
    Slot,
    candidates_for,
    cell_slot,
    is_free_constant,
    is_plainly_constant,
)
from workers.guard.figures.provenance import Basis
from workers.guard.figures.support import Working
from workers.guard.figures.worked import Worked
from workers.sources.evidence import EvidenceError
from workers.sources.numbers import DecimalMark, exactly, figures_in

_FIGURE_SCALES = (3, 4, 5, 6, 7, 8, 9, 12)


class _Uncited(FormulaError):
    def __init__(self, number: str) -> None:
        super().__init__(f"{number} is not in the cited evidence.")
        self.amount = Amount(figures_in(f"{Decimal(number.rstrip('%')):f}", ".")[0])


class Workings:
    """A working may use the results of others, in any order."""

    def __init__(self, cited: Cited, facts: Sequence[Fact], mark: DecimalMark | None) -> None:
        self._cited, self._facts, self._mark = cited, list(facts), mark
        self.sound: list[Worked] = []
        self.faults: list[tuple[Working, str]] = []

    def run(self, workings: Sequence[Working], whereabouts: Callable[[Amount], str]) -> None:
        """`whereabouts` says where an uncited number stands."""
        waiting = list(workings)
        while waiting:
            before = len(self.sound)
            waiting = [working for working in waiting if not self._tried(working)]
            if len(self.sound) == before:
                break
        for working in waiting:
            try:
                self._worked(working)
            except (FormulaError, EvidenceError) as error:
                hint = (self._at_its_scale(error) or whereabouts(error.amount)) if isinstance(error, _Uncited) else ""
                fault = f"The working {working.shown} = {working.formula} fails. {error} {hint}"
                self.faults.append((working, fault.strip()))

    def _at_its_scale(self, error: _Uncited) -> str:
        """Advice, if the number is another working's result as the slide abbreviates it."""
        for worked in self.sound:
            if set(worked.figure.readings) & set(error.amount.readings):
                return f"The working of {worked.working.shown} gives {worked.value:.7g}: write that, in like units."
        return ""

    def _tried(self, working: Working) -> bool:
        with suppress(FormulaError, EvidenceError):
            worked = self._worked(working)
            self.sound.append(worked)
            self._facts.append(worked.fact())
            return True
        return False

    def _worked(self, working: Working) -> Worked:
        figures = figures_in(working.shown, self._mark)
        if len(figures) != 1:
            raise FormulaError("`shown` must be one number.")
        tokens = tokens_of(working.formula)
        parts: list[str] = []
        slots: list[Slot] = []
        for token in tokens:
            own = self._slots(token, tokens, leads="/" not in parts)
            if len(own) > 1 and parts[-1:] not in (["("], [","]):
                raise FormulaError(f"{token.text} is several cells. Put it in sum() or the like.")
            names = ", ".join(f"x{len(slots) + index}" for index in range(len(own)))
            parts.append(names or (f"{exactly(token.number):f}" if token.kind == "number" else token.text))
            slots += own
        expression = " ".join(parts)
        value = evaluate(expression, [slot.number for slot in slots])
        if not _depends_on_operands(expression, slots, value):
            advice = "If two cells hold the same number, give their addresses."
            raise FormulaError(f"No cited figure bears on its result, so it is no working. {advice}")
        worked = Worked(working, figures[0], expression, slots, exactly(value))
        self._compare(worked)
        return worked

    def _compare(self, worked: Worked) -> None:
        figure, fact = worked.figure, worked.fact()
        # The slide may name the scale in a heading, and that is checked there.
        hints = replace(self._cited.hints, scales=frozenset(_FIGURE_SCALES))
        fact = replace(fact, scales=fact.scales | self._cited.hints.scales) if fact.scales == {0} else fact
        if fit(Amount(figure, hints=hints, sign=figure.sign), fact, hints):
            return
        as_percent = f", or {worked.value * 100:.5g}%" if 2 in fact.percents else ""
        if fit_of_number(Amount(figure), fact, [0, 2]):
            raise FormulaError(
                f"It gives {worked.value:.7g}, but not with that sign or unit. Multiply to change its scale."
            )
        raise FormulaError(f"It gives {worked.value:.7g}{as_percent}.")

    def _slots(self, token: Token, tokens: list[Token], leads: bool) -> list[Slot]:
        """None for a sign, a function or a constant."""
        if token.kind == "cells":
            return [cell_slot(token, fact, leads) for fact in self._cited.cells(token.text)]
        if token.kind == "date":
            day = self._day(token)
            return [Slot(token.text, token.number, [day], leads)]
        if token.kind != "number" or is_plainly_constant(token, tokens):
            return []
        candidates = candidates_for(token.text, self._facts)
        is_free = is_free_constant(token.text) and (token.role == "factor" or token.number in (0, 100))
        if is_free and any(map(self._is_a_claim, tokens)):
            # The 2 of "Year 2" casts no doubt on twice a sourced figure.
            candidates = _claims(candidates)
        if candidates:
            return [Slot(token.text, token.number, candidates, leads)]
        if is_free:
            return []
        raise _Uncited(token.text)

    def _is_a_claim(self, token: Token) -> bool:
        is_a_figure = token.kind == "number" and not is_free_constant(token.text)
        return token.kind == "cells" or (is_a_figure and bool(_claims(candidates_for(token.text, self._facts))))

    def _day(self, token: Token) -> Candidate:
        try:
            day = date.fromisoformat(token.text[1:-1])
        except ValueError:
            raise FormulaError(f"{token.text} is no date.") from None
        if (day.month, day.day) not in self._cited.evidence.days:
            raise FormulaError(f"{token.text} is not in the material.")
        value = Decimal(day.toordinal())
        return Candidate(Fact(value, Basis(kind="quoted", value=value, origin="the material")))


def _claims(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.fact.basis.kind != "no_claim"]


def _depends_on_operands(expression: str, slots: list[Slot], value: float) -> bool:
    """Whether changing some operand, wherever the formula has it, changes the result."""
    if "count" in expression and slots:
        return True
    by_address = all(slot.cell for slot in slots)
    names = [slot.cell if by_address else slot.number for slot in slots]
    for name, changed in dict(zip(names, (slot.number for slot in slots), strict=True)).items():
        for other in (changed * 2.37 + 1, changed * 0.37 - 1):
            with suppress(FormulaError):
                numbers = [other if own == name else slot.number for own, slot in zip(names, slots, strict=True)]
                result = evaluate(expression, numbers)
                if abs(result - value) > abs(value) * 1e-9:
                    return True
    return False
