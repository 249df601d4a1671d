"""No invented figures: a number that a model writes must stand in the request or a source, in the same unit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from workers.sources.material import Section

GAP = "[figure needed]"
NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
).split()

_SCALES = {"k": 3, "thousand": 3, "万": 4, "m": 6, "mn": 6, "million": 6, "亿": 8, "b": 9, "bn": 9, "billion": 9}
_SCALES |= {"trillion": 12, "mio": 6, "millionen": 6, "millions": 6, "millones": 6, "mrd": 9}
_PERCENT = ("%", "％", "percent", "per cent", "prozent")
_CURRENCIES = {"$": "usd|dollar|美元", "€": "eur|欧元", "£": "gbp|pound|英镑", "¥": "jpy|cny|rmb|yen|yuan|元|円"}
_UNITS = "|".join(sorted([*_SCALES, *_PERCENT], key=len, reverse=True))
_FIGURE = re.compile(
    # Q3, B2B, COVID-19 and 5G are names.
    r"(?<![A-Za-z\d])(?<![A-Z]-)(?P<currency>[$€£¥] ?)?(?P<digits>\d++(?:[.,]\d++|[ \u202f']\d{3}\b)*+)(?![DG]\b)"
    rf"(?: ?(?P<unit>(?i:{_UNITS}))(?![A-Za-z]))?"
)


@dataclass(frozen=True)
class _Figure:
    text: str
    readings: frozenset[Decimal]  # "1,200" is 1200 or 1.2
    scale: int
    percent: bool
    currency: str

    @property
    def amounts(self) -> set[tuple[Decimal, bool]]:
        return {(reading.scaleb(self.scale), self.percent) for reading in self.readings}


class KnownFigures:
    def __init__(self, texts: Iterable[str], sections: Iterable[Section] = ()) -> None:
        source = "\n".join([*texts, *(text for section in sections for text in _texts_with_units(section))])
        spelled = [str(n) for n, word in enumerate(NUMBER_WORDS) if re.search(rf"\b{word}\b", source, re.IGNORECASE)]
        # In "10–15%" the unit belongs to both ends.
        ranges = re.findall(rf"(\d[\d.,]{{0,15}}) ?(?:[-–]|to) ?\d[\d.,]{{0,15}}( ?(?i:{_UNITS}))", source)
        # "2024,2025" and "slide 3 100 users" hold separate numbers.
        pieces = re.findall(r"(?<![\d.,])\d{4}(?=,\d{4})|(?<=\d{4},)\d{4}|(?<=\d )\d{3}\b|\b\d+(?= \d{3}\b)", source)
        figures = [_figure(m) for m in _FIGURE.finditer("\n".join([source, *spelled, *map("".join, ranges), *pieces]))]
        self._numbers = {reading for figure in figures for reading in figure.readings}
        self._amounts = {amount for figure in figures for amount in figure.amounts}
        self._currencies = {s for s, words in _CURRENCIES.items() if re.search(f"[{s}]|{words}", source, re.IGNORECASE)}

    def unsourced(self, text: str) -> list[str]:
        return [match[0] for match in _FIGURE.finditer(text) if not self._supports(_figure(match))]

    def marked(self, text: str) -> str:
        """The text with a visible gap in place of each unsourced figure."""
        return _FIGURE.sub(lambda match: match[0] if self._supports(_figure(match)) else GAP, text)

    def complaint(self, texts: Iterable[str]) -> str | None:
        """What to tell a model that wrote these texts."""
        invented = ", ".join(dict.fromkeys(self.unsourced("\n".join(texts))))
        return (
            f"These figures are not in the material: {invented}. Make those points without them." if invented else None
        )

    def _supports(self, figure: _Figure) -> bool:
        if figure.currency and figure.currency not in self._currencies:
            return False
        bare = not figure.scale and not figure.percent
        return bool(figure.amounts & self._amounts or (bare and figure.readings & self._numbers))


def _figure(match: re.Match[str]) -> _Figure:
    digits, unit = re.sub("[ \u202f']", "", match["digits"]), (match["unit"] or "").lower()
    readings = {
        Decimal(digits.replace(group, "").replace(point, "."))
        for group, point in (",.", ".,")
        if re.fullmatch(rf"(\d+|\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{point}]\d+)?", digits)
    }
    # A date or version such as 3.10.2026 must match digit for digit.
    readings = readings or {Decimal(re.sub(r"\D", "", digits))}
    return _Figure(
        match[0], frozenset(readings), _SCALES.get(unit, 0), unit in _PERCENT, (match["currency"] or "").strip()
    )


def _texts_with_units(section: Section) -> Iterator[str]:
    """A section's text, and its cells with the unit that their column's heading gives them."""
    yield section.text
    for index, name in enumerate(section.table.header if section.table else []):
        for unit in re.findall(rf"(?<![A-Za-z])(?i:{_UNITS})(?![A-Za-z])", name):
            yield from (f"{row[index]} {unit}" for row in (section.table.rows if section.table else []))
