"""How a table's values are printed and aligned."""

import re
from collections.abc import Sequence

from slides.blocks.table.schema import ColumnFormat, Status, Value
from slides.charts.numbers import Pattern, decimals_for, shown, with_marks_of
from slides.draw.markup import escaped, plain
from slides.draw.text import Align

_NUMERIC = re.compile(r"[-+−(~<>]?(?:[^\w\s]|[A-Z]{3} )?\s?\d[\d.,\s]*[^\d\s]{0,3}\)?")
_NO_VALUE = re.compile(r"[-–—]?|n/?a", re.IGNORECASE)


def printed(values: Sequence[Value], form: ColumnFormat | None, language: str) -> list[str]:
    """A column's cells as markup. Its numbers have equal decimals."""
    numbers = [value for value in values if isinstance(value, float)]
    decimals = form.decimals if form and form.decimals is not None else _decimals(numbers)
    # Whole numbers that could all be years are not grouped.
    are_years = form is None and all(number.is_integer() and 1900 <= number <= 2100 for number in numbers)

    def text_of(value: Value) -> str:
        if not isinstance(value, float):
            return value.text if isinstance(value, Status) else value or ""
        return str(int(value)) if are_years else _number(value, decimals, form, language)

    return [text_of(value) for value in values]


def natural_alignment(values: Sequence[Value]) -> Align:
    if any(isinstance(value, Status) for value in values):
        return "center"
    texts = [plain(value).partition("\n")[0] for value in values if isinstance(value, str)]
    texts = [text for text in texts if not _NO_VALUE.fullmatch(text)]
    numbers = sum(isinstance(value, float) for value in values)
    numeric = numbers + sum(bool(_NUMERIC.fullmatch(text)) for text in texts)
    return "right" if numeric > (numbers + len(texts)) * 0.6 else "start"


def _decimals(numbers: Sequence[float]) -> int:
    """As many as were written, unless arithmetic has left a long tail."""
    exact = (decimals for decimals in range(5) if all(round(number, decimals) == number for number in numbers))
    return next(exact, decimals_for(numbers))


def _number(value: float, decimals: int, form: ColumnFormat | None, language: str) -> str:
    digits = shown(abs(value), Pattern(decimals=decimals).code)
    is_zero = not digits.strip("0.,")
    digits = with_marks_of(language, digits)
    sign = "" if is_zero else "−" if value < 0 else "+" if form and form.signed else ""
    return escaped(f"{sign}{form.prefix}{digits}{form.suffix}" if form else sign + digits)
