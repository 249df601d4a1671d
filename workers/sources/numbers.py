"""Numbers as people write them in cells: "1,200", "1.200,5", "(3)", "18 %", "$4.2M"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

DecimalMark = Literal[".", ","]
Unit = tuple[str, str]  # what stands before and after a number

_CURRENCY = r"(?:[A-Z]{1,2})?\$|[€£¥￥₹₩]|USD|EUR|GBP|CHF|JPY|CNY|SEK|NOK|DKK|INR|CAD|AUD"
_CELL = re.compile(
    rf"(?P<sign>[-−–+]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>[-−]?)(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)"
    rf"(?P<exponent>[eE][-+]\d{{1,2}})? ?(?P<after>%|{_CURRENCY}|[kKMB]|bn|m|万|亿)?(?P<last_sign>-?)"
)
_BRACKETED = re.compile(r"([^\d(]{0,4})\((.+)\)(%?)")
_GROUPING = re.compile(r"['’ ](?=\d{3}(?!\d))")
_STYLES: dict[DecimalMark, re.Pattern[str]] = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}
_GAPS = frozenset(["", "-", "--", "–", "—", ".", "..", "?", "n/a", "n.a.", "na", "nan", "null", "none", "tbd", "tbc"])
_YEAR = re.compile(r"(19|20)\d\d")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，％－＋＄（）", "0123456789.,%-+$()")
_MOST_DIGITS = 18


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal
    unit: Unit = ("", "")

    @property
    def decimals(self) -> int:
        return max(-int(self.value.as_tuple().exponent), 0)


def read_number(cell: str, mark: DecimalMark = ".") -> Number | None:
    if cell.isascii() and cell.isdigit():
        return Number(Decimal(cell)) if len(cell) <= _MOST_DIGITS else None
    text = " ".join(cell.translate(_FULL_WIDTH).split())
    # Accountants put losses in brackets.
    bracketed = _BRACKETED.fullmatch(text)
    match = _CELL.fullmatch("".join(bracketed.groups()) if bracketed else text)
    if match is None or not _STYLES[mark].fullmatch(digits := _GROUPING.sub("", match["digits"])):
        return None
    plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    if len(plain.partition(".")[0]) > _MOST_DIGITS:
        return None
    value = Decimal(plain + (match["exponent"] or ""))
    negative = bracketed or match["sign"].strip("+") or match["late_sign"] or match["last_sign"]
    return Number(-value if negative else value, (match["before"] or "", match["after"] or ""))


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


def column_marks(rows: Sequence[Sequence[str]]) -> list[DecimalMark | None]:
    """Each column's decimal mark. A column that doesn't show its own follows the others, if they agree."""
    marks = [proven_mark(column) for column in zip(*rows, strict=True)]
    shown = set(filter(None, marks))
    return [mark or (next(iter(shown)) if len(shown) == 1 else None) for mark in marks]


def rounded(value: Decimal, decimals: int) -> Decimal:
    """Halves go up, as they do in spreadsheets."""
    return value.scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)


def written(value: Decimal, decimals: int, unit: Unit = ("", ""), grouped: bool = True) -> str:
    value = rounded(value, decimals)
    return f"{'-' if value < 0 else ''}{unit[0]}{abs(value):{',' if grouped else ''}.{decimals}f}{unit[1]}"
