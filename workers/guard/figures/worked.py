"""The result of a working as a fact, with the unit and labels that its operands give it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from workers.guard.figures.facts import Axis, Fact
from workers.guard.figures.operands import Candidate, Slot
from workers.guard.figures.provenance import Basis, Operand
from workers.guard.figures.support import Working
from workers.guard.figures.wording import words_of
from workers.sources.numbers import Figure, exactly, is_power_of_ten
from workers.sources.units import Unit

Choose = Callable[[list[Candidate]], list[Candidate]]


@dataclass(frozen=True)
class Worked:
    """A formula that has run."""

    working: Working
    figure: Figure
    expression: str
    slots: list[Slot]
    value: Decimal

    @property
    def restates(self) -> bool:
        """Whether it is one figure again, with another sign, scale or unit."""
        sizes = [abs(exactly(slot.number)).normalize().as_tuple().digits for slot in self.slots]
        return sizes == [self.value.normalize().as_tuple().digits] and "count" not in self.expression

    @property
    def constants(self) -> list[Decimal]:
        """The numbers in its formula that stand for no fact."""
        return list(map(Decimal, re.findall(r"(?<![\w.])\d[\d.]*(?:e[-+]\d+)?", self.expression)))

    def fact(self, choose: Choose = lambda candidates: candidates) -> Fact:
        """Its result. `choose` gives the best of the facts that an operand may stand for."""
        chosen = [choose(slot.candidates) for slot in self.slots]
        operands = [_operand(slot.text, best) for slot, best in zip(self.slots, chosen, strict=True)]
        basis = Basis(
            kind="worked", value=self.value, formula=self.working.formula, expression=self.expression, operands=operands
        )
        facts = [best[0].fact for best in chosen]
        leading = [fact for slot, fact in zip(self.slots, facts, strict=True) if slot.leads] or facts
        return Fact(
            self.value,
            basis,
            Unit(currency=self._currency(facts)),
            self._scales(),
            self._percents(),
            is_signed="-" in self.expression or self.restates or any(fact.is_signed for fact in facts),
            places=() if self._adds_unlike(leading) else _shared_places(facts, leading),
            subject=leading[0].subject if len(leading) == 1 else None,
            context=_context(facts, leading),
        )

    @property
    def gives_a_unit(self) -> bool:
        """Whether it only puts a unit on a number that has none in its source."""
        is_bare = all(not c.fact.unit and not c.fact.is_computed for slot in self.slots for c in slot.candidates)
        return self.restates and is_bare and bool(self.figure.unit)

    def _adds_unlike(self, operands: list[Fact]) -> bool:
        """A sum of a table's cell and a figure from elsewhere is not that cell's."""
        return "+" in self.expression and len({bool(fact.places) for fact in operands}) > 1

    def _currency(self, operands: list[Fact]) -> str:
        """Theirs, unless they differ or a bare rate converts it to the one shown."""
        currencies = {fact.unit.currency for fact in operands if fact.unit.currency}
        has_a_rate = any(sign in self.expression for sign in "*/") and any(not fact.unit for fact in operands)
        if has_a_rate and currencies and self.figure.unit.currency and not self.restates:
            return self.figure.unit.currency
        return currencies.pop() if len(currencies) == 1 and not self.figure.unit.percent else ""

    def _scales(self) -> frozenset[int]:
        if self.restates and not self.gives_a_unit:
            moved = self.value.adjusted() - exactly(self.slots[0].number).adjusted()
            return frozenset(scale - moved for scale in self._operand_scales() or [0])
        scales = self._operand_scales()
        if "/" in self.expression or not scales or "count" in self.expression or self.gives_a_unit:
            scales |= {0, *(one - other for one in scales for other in scales)}
        # Dividing by a thousand, or multiplying by one, changes the scale and not the amount.
        # The evidence may happen to hold that number too.
        numbers = [*self.constants, *(exactly(slot.number) for slot in self.slots if not slot.leads)]
        for power in (c.adjusted() for c in numbers if c >= 1000 and is_power_of_ten(c)):
            scales |= {scale + way * power for scale in scales for way in (1, -1)}
        return frozenset(scales)

    def _operand_scales(self) -> set[int]:
        candidates = (c for slot in self.slots for c in slot.candidates if not c.fact.unit.percent)
        return {s - abs(c.factor).adjusted() for c in candidates for s in c.fact.scales or [c.fact.unit.scale]}

    def _percents(self) -> frozenset[int]:
        """A ratio is a percentage once multiplied by 100, and so is what is made of percentages alone."""
        of_percentages = [[c for c in slot.candidates if c.fact.unit.percent or c.fact.percents] for slot in self.slots]
        percents: set[int] = set()
        if self.gives_a_unit:
            percents = {0, 2}
        elif "/" in self.expression and not self.restates:
            percents = {0, 2} if re.search(r"(?<![\w.])100\b", self.expression) else {2}
        if all(of_percentages):
            for candidate in (candidate for own in of_percentages for candidate in own):
                powers = candidate.fact.percents or {0}
                percents |= {power - abs(candidate.factor).adjusted() for power in powers}
        return frozenset(percents)


def _operand(text: str, candidates: list[Candidate]) -> Operand:
    first = candidates[0]
    if trace := first.fact.traced:
        # It was on the slide before, and still rests on what it did then.
        sign = -1 if (first.fact.value < 0) != (trace.bases[0].value < 0) else 1
        factor = first.factor.scaleb(trace.shift) * sign
        return Operand(text=text, factor=factor, offset=first.offset, bases=trace.bases)
    alike = [c.fact.basis for c in candidates if (c.factor, c.offset) == (first.factor, first.offset)]
    return Operand(text=text, factor=first.factor, offset=first.offset, bases=alike[:4])


def _shared_places(facts: list[Fact], leading: list[Fact]) -> tuple[tuple[Axis, str], ...]:
    """A result has a label where all its operands have that one. A share has that of its part."""
    labels: dict[Axis, set[str]] = {}
    for fact in facts:
        for axis, label in fact.places:
            if fact in leading or not axis.of_rows or axis.is_period(label):
                labels.setdefault(axis, set()).add(label)
    shared = ((axis, own.pop()) for axis, own in labels.items() if len(own) == 1)
    # A price times a quantity is no price, though it is still of the price's row and period.
    return tuple(
        (axis, label)
        for axis, label in shared
        if axis.of_rows or axis.is_period(label) or all((axis, label) in fact.places for fact in facts)
    )


def _context(facts: list[Fact], leading: list[Fact]) -> frozenset[str]:
    others = [label for fact in facts for axis, label in fact.places if not axis.of_rows or axis.is_period(label)]
    return frozenset(words_of(" ".join(others))).union(*(fact.context for fact in leading))
