"""What a number in a formula stands for: a fact in the evidence, or a constant that needs none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from workers.guard.figures.facts import Fact
from workers.guard.figures.formulas import Token
from workers.sources.numbers import is_power_of_ten

# Counts, and the units of calendar and clock. With powers of ten, they may multiply or divide.
_COMMON_FACTORS = frozenset([*range(2, 13), 0.5, 24, 30, 52, 60, 360, 365])


@dataclass(frozen=True)
class Candidate:
    """A fact that an operand may stand for: the operand is its value times `factor`, plus `offset`."""

    fact: Fact
    factor: Decimal = Decimal(1)
    offset: int = 0
    is_exact: bool = True


@dataclass(frozen=True)
class Slot:
    """One operand of a formula."""

    text: str
    number: float
    candidates: list[Candidate]
    leads: bool  # it stands before any division
    cell: tuple[str, int | None, str] | None = None  # its table, row and column, if it was given by address


def cell_slot(token: Token, fact: Fact, leads: bool) -> Slot:
    """As in a spreadsheet, a cell that shows 18% is 0.18. One that shows its own scale is the whole amount."""
    factor = Decimal("0.01") if fact.basis.unit.percent else Decimal(1).scaleb(fact.basis.unit.scale)
    text = f"{fact.value:f}" if ":" in token.text else token.text
    cell = fact.basis.piece, fact.basis.row, fact.basis.column
    return Slot(text, float(fact.value * factor), [Candidate(fact, factor)], leads, cell)


def is_plainly_constant(token: Token, tokens: list[Token]) -> bool:
    """Even if the evidence happens to hold the same number."""
    index = next(index for index, other in enumerate(tokens) if other is token)
    before, after = (tokens[index - 1].text if index else ""), "".join(t.text for t in tokens[index + 1 : index + 2])
    others = sum(other.kind == "number" for other in tokens) - 1
    is_a_mean = before == "/" and others > 1 and token.text == str(others) and tokens[index - 2].text == ")"
    to_percent = token.text == "100" and "*" in (before, after) and any(other.text == "/" for other in tokens)
    return token.role == "setting" or token.text == "1" or is_a_mean or to_percent


def is_free_constant(text: str) -> bool:
    if text.endswith("%"):
        return text == "100%"
    return not float(text) or float(text) in _COMMON_FACTORS or is_power_of_ten(Decimal(text))


def candidates_for(text: str, facts: Sequence[Fact]) -> list[Candidate]:
    """The facts that a formula's number may stand for: as written, in full, as a fraction, or as a growth factor."""
    is_percent = text.endswith("%")
    number = Decimal(f"{Decimal(text.rstrip('%')):f}")
    found = []
    for fact in (fact for fact in facts if fact.value or not number):
        sign = -1 if fact.value < 0 else 1
        percents = {0} if fact.unit.percent else fact.percents
        shifts = sorted(percents if is_percent else {0, *percents, *(p - 2 for p in percents), *_full_scales(fact)})
        if match := _as_number(number, fact, shifts):
            found.append(Candidate(fact, Decimal(sign).scaleb(match[0] - 2 * is_percent), 0, match[1]))
        elif fact.unit.percent and not is_percent and abs(number - 1) == abs(fact.value) / 100:
            found.append(Candidate(fact, Decimal(sign if number > 1 else -sign) / 100, offset=1))
    if not found and not is_percent and not is_free_constant(text):
        return list(_in_thousands(number, facts))
    return [candidate for candidate in found if candidate.is_exact] or found


def _in_thousands(number: Decimal, facts: Sequence[Fact]) -> Iterator[Candidate]:
    """A table in thousands or millions may be worked on as it shows a source's whole amounts."""
    for fact in (fact for fact in facts if not fact.unit.percent and not fact.is_computed):
        for shift in (shift for shift in (-3, -6) if abs(fact.value).scaleb(shift) == number):
            yield Candidate(fact, Decimal(-1 if fact.value < 0 else 1).scaleb(shift))


def _full_scales(fact: Fact) -> set[int]:
    own = set() if fact.unit.percent else set(fact.scales or [fact.unit.scale])
    return own | {scale - step for scale in own for step in (3, 6, 9) if scale}


def _as_number(number: Decimal, fact: Fact, shifts: list[int]) -> tuple[int, bool] | None:
    """The shift that fits, and whether exactly. A rounded operand needs two digits, and a result's needs just one."""
    for shift in sorted(shifts, key=abs):
        error = abs(abs(fact.value).scaleb(shift) - number)
        _, digits, exponent = number.as_tuple()
        may_round = len(digits) > 1 or (fact.is_computed and bool(number))
        if not error or (may_round and error <= Decimal(5).scaleb(int(exponent) - 1)):
            return shift, not error
    return None
