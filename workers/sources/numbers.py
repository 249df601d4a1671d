"""Numbers as people write them, in cells and in running text: "1,200", "1.200,5", "(3)", "18 %", "CHF 4.2bn"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from operator import itemgetter
from typing import Literal

from workers.sources.units import CURRENCY, CURRENCY_SIGN, PERCENT, SCALE, Unit, currency_of, power_of

DecimalMark = Literal[".", ","]
Affixes = tuple[str, str]  # what stands before and after a number

_BEFORE = rf"(?P<before>{CURRENCY_SIGN})"
_SCALE = rf"(?:-(?=[mb]illion)| ?)(?P<scale>{SCALE})"
_AFTER = rf"(?: ?(?P<percent>{PERCENT})|(?:{_SCALE})?(?:(?(scale)\.?) ?(?P<after>{CURRENCY})(?!\d))?)"
_CELL = re.compile(
    rf"(?P<sign>[-−–+]?) ?(?:{_BEFORE}\.? ?)?(?P<late_sign>[-−]?)(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?)"
    rf"(?P<exponent>[eE][-+]\d{{1,2}})?(?P<suffix>{_AFTER}(?(scale)\.?))(?P<last_sign>-?)"
)
_FIGURE = re.compile(
    # Q3, B2B, COVID-19, 5G, 3Q24 and 24x7 are names.
    rf"(?:(?<![A-Za-z]){_BEFORE} ?(?P<late_sign>[-−+]?)|(?<![A-Za-z\d])(?<![A-Z]-)(?<![A-Za-z]\d\.))"
    r"(?P<digits>[1-9]\d{0,2}(?:[ ']\d{3})++(?![\d%])(?:[.,]\d++)?|\d++(?:[.,]\d++)*+)"
    rf"(?![DG]\b|[QHx]\d){_AFTER}"
)
_SIGN = re.compile(r"(?<![\w%)\]])(?<![\d%] )[-−–+]$")
_BRACKETED = re.compile(r"([^\d(]{0,4})\((.+)\)(%?)")
_GROUPING = re.compile(r"[' ](?=\d{3}(?!\d))")
_STYLES: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}
_GAPS = frozenset(["", "-", "--", "–", "—", ".", "..", "?", "n/a", "n.a.", "na", "nan", "null", "none", "tbd", "tbc"])
_YEAR = re.compile(r"(19|20)\d\d")
_CONTINENTAL_SCALE = re.compile(r"\s*(?:[kM]€|Md|M[lr]d|Mio|Mln|Tsd|mil(?!lions?\b)|[млт])", re.IGNORECASE)
_YEARS = re.compile(r"(19|20)\d\d,(19|20)\d\d")
_PLAIN = re.compile(r"-?[0-9]{1,18}(\.[0-9]+)?")
# Character for character, so that places in a text stay true.
_VARIANTS = str.maketrans("０１２３４５６７８９．％－＋＄￥（）٫٬٪’\xa0\u202f\u2009", "0123456789.%-+$¥().,%'   ")
_MOST_DIGITS = 18


@dataclass(frozen=True, slots=True)
class Number:
    """A cell's number, as it is shown: 42 for "$42M", and 18 for "18%"."""

    value: Decimal
    affixes: Affixes = ("", "")

    @property
    def decimals(self) -> int:
        return decimals_of(self.value)

    @property
    def unit(self) -> Unit:
        return _unit_of_affixes(self.affixes)


@dataclass(frozen=True, slots=True)
class Figure:
    """A number in a text, with its currency and scale. A sign in front of those is not part of `text`."""

    text: str
    start: int
    digits: str
    readings: tuple[Decimal, ...]  # the likeliest first: "1.200" is 1.2 or 1200. A date or version has none
    unit: Unit
    sign: int = 0  # 1 or -1 if one is written

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_year(self) -> bool:
        return not self.sign and is_year(self.text)


def read_number(cell: str, mark: DecimalMark = ".") -> Number | None:
    """The number that is the whole of a cell."""
    plain = _PLAIN.fullmatch(cell)
    if plain and (mark == "." or not plain[1]):
        return Number(Decimal(cell))
    text = " ".join(cell.translate(_VARIANTS).replace("，", ",").split())
    # Accountants put losses in brackets.
    bracketed = _BRACKETED.fullmatch(text)
    match = _CELL.fullmatch("".join(bracketed.groups()) if bracketed else text)
    value = _value(match["digits"], mark) if match else None
    # "£000" is a heading, which says that its column is in thousands.
    if match is None or value is None or match["digits"] == "000":
        return None
    value = value.scaleb(int(match["exponent"][1:])) if match["exponent"] else value
    negative = bracketed or match["sign"].strip("+") or match["late_sign"] or match["last_sign"]
    suffix = match["suffix"] if len(match["suffix"].strip()) > 2 else match["suffix"].strip()
    return Number(-value if negative else value, (match["before"] or "", suffix))


def figures_in(text: str, mark: DecimalMark | None = None) -> list[Figure]:
    """The numbers in a text. `mark` settles how "1,200" and "1.200" are read."""
    figures: list[Figure] = []
    for match in _FIGURE.finditer(text.translate(_VARIANTS)):
        for figure in _figures_of(match, text, mark):
            if figures and _continues(figures[-1], figure):
                figure = _compound(figures.pop(), figure)
            figures.append(figure)
    return figures


def _value(digits: str, mark: DecimalMark) -> Decimal | None:
    digits = _GROUPING.sub("", digits)
    if not _STYLES[mark].fullmatch(digits):
        return None
    plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    return Decimal(plain) if len(plain.partition(".")[0]) <= _MOST_DIGITS else None


def _readings(digits: str, mark: DecimalMark | None, suffix: str = "") -> tuple[Decimal, ...]:
    with_point, with_comma = _value(digits, "."), _value(digits, ",")
    if with_point is None or with_comma is None or with_point == with_comma:
        return tuple(value for value in (with_point, with_comma) if value is not None)[:1]
    if _CONTINENTAL_SCALE.match(suffix):
        return with_comma, with_point
    if mark:
        return (with_point if mark == "." else with_comma,)
    # Three digits after a point are often either. After a comma they are seldom decimals.
    return (with_point, with_comma) if "." in digits or suffix.strip() in ("%", "€") else (with_point,)


def _figures_of(match: re.Match[str], text: str, mark: DecimalMark | None) -> Iterator[Figure]:
    digits, start = match["digits"], match.start()
    written_sign = match["late_sign"] or "".join(_SIGN.findall(match.string[max(start - 3, 0) : start]))
    sign = {"": 0, "+": 1}.get(written_sign, -1)
    readings = () if _YEARS.fullmatch(digits) else _readings(digits, mark, text[match.end("digits") : match.end()])
    if readings or "," not in digits:
        yield Figure(text[start : match.end()], start, digits, readings, _unit_of(match), sign)
        return
    # A list with no spaces, as in "2024,2025".
    for part in re.finditer("[^,]+", digits):
        yield Figure(part[0], match.start("digits") + part.start(), part[0], _readings(part[0], "."), Unit())


def _continues(first: Figure, second: Figure) -> bool:
    """Whether two figures are the parts of one, as in "1億2000万"."""
    in_myriads = first.unit.scale in (4, 8, 12) and not first.text[-1].isascii()
    adjoins = first.end == second.start and bool(first.readings and second.readings)
    return in_myriads and adjoins and not second.unit.percent and first.unit.scale > second.unit.scale


def _compound(first: Figure, second: Figure) -> Figure:
    value = first.readings[0].scaleb(first.unit.scale - second.unit.scale) + second.readings[0]
    unit = replace(second.unit, currency=first.unit.currency or second.unit.currency)
    return Figure(first.text + second.text, first.start, f"{value:f}", (Decimal(f"{value:f}"),), unit, first.sign)


def _unit_of(match: re.Match[str]) -> Unit:
    currency = currency_of(match["before"] or match["after"] or "")
    return Unit(power_of(match["scale"] or ""), bool(match["percent"]), currency)


@lru_cache(maxsize=256)
def _unit_of_affixes(affixes: Affixes) -> Unit:
    match = _CELL.fullmatch("0".join(affixes))
    return _unit_of(match) if match else Unit()


def is_number(cell: str) -> bool:
    return bool(read_number(cell, ".") or read_number(cell, ","))


def is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def is_gap(cell: str) -> bool:
    """Empty, a sign for "no value", or a spreadsheet's error such as #DIV/0!."""
    return cell.lower() in _GAPS or (cell.startswith("#") and cell.isupper() and cell.endswith(("!", "?", "N/A")))


def proven_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark, if the cells show it. One cell such as "1,5" settles how "1,200" is meant."""
    lead = 0
    for cell in cells:
        if "," in cell or "." in cell:
            lead += bool(read_number(cell, ".")) - bool(read_number(cell, ","))
            if abs(lead) > 20:
                break
    return None if lead == 0 else "." if lead > 0 else ","


def mark_of_text(text: str) -> DecimalMark | None:
    """The decimal mark that a text's figures show. A bare "3.1" shows nothing, as it may number a section."""
    return proven_mark(figure.digits for figure in figures_in(text) if figure.unit or "," in figure.digits)


def column_marks(rows: Sequence[Sequence[str]]) -> list[DecimalMark | None]:
    """Each column's decimal mark. A column that doesn't show its own follows the others, if they agree."""
    marks = [proven_mark(map(itemgetter(index), rows)) for index in range(len(rows[0]) if rows else 0)]
    shown = set(filter(None, marks))
    return [mark or (next(iter(shown)) if len(shown) == 1 else None) for mark in marks]


def decimals_of(value: Decimal) -> int:
    return max(-int(value.as_tuple().exponent), 0)


def is_power_of_ten(value: Decimal) -> bool:
    return value.normalize().as_tuple().digits == (1,)


def exactly(value: float) -> Decimal:
    """A float without the noise of binary arithmetic: 0.1 + 0.2 is 0.3."""
    return Decimal(f"{value:.15g}")


def rounded(value: Decimal, decimals: int) -> Decimal:
    """Halves go up, as they do in spreadsheets."""
    return value.scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)


def written(value: Decimal, decimals: int, affixes: Affixes = ("", ""), grouped: bool = True) -> str:
    value = rounded(value, decimals)
    return f"{'-' if value < 0 else ''}{affixes[0]}{abs(value):{',' if grouped else ''}.{decimals}f}{affixes[1]}"
