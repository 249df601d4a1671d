"""Excel's number formats: writing one, and printing a number as one would."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_EPOCHS = {1900: date(1899, 12, 30), 1904: date(1904, 1, 1)}
_TOKEN = re.compile(r'"[^"]*"|\\.|\[[^][]*\]|[_*].|[#0?][#0?,.]*|(?i:general)|.', re.DOTALL)
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dddd": "%A", "ddd": "%a", "dd": "%d"}
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
MINUS = "−"
# Languages that write a decimal comma, by what they put between thousands.
_POINTS_BETWEEN = ("de", "es", "it", "pt", "nl", "da", "tr", "id", "el", "ro", "vi", "hr", "sl", "sr")
_SPACES_BETWEEN = ("fr", "ru", "pl", "cs", "sk", "sv", "fi", "nb", "no", "uk", "hu", "bg", "lt", "lv", "et")


@dataclass(frozen=True)
class Pattern:
    """A number format in its parts."""

    prefix: str = ""
    suffix: str = ""
    decimals: int = 0
    signed: bool = False
    percent: bool = False  # 0.25 is shown as 25%
    thousands: int = 0  # how many times the number is divided by 1,000

    @property
    def code(self) -> str:
        digits = "#,##0" + ("." + "0" * self.decimals if self.decimals else "") + "," * self.thousands
        body = digits + ("%" if self.percent else "") + _quoted(self.suffix)
        plain, negative = _quoted(self.prefix) + body, _quoted(MINUS + self.prefix) + body
        return f"{_quoted('+' + self.prefix)}{body};{negative};{plain}" if self.signed else f"{plain};{negative}"

    @property
    def factor(self) -> float:
        """What a value is multiplied by to be shown."""
        return (100 if self.percent else 1) / float(1000**self.thousands)


def pattern_of(code: str, values: Iterable[float] = ()) -> Pattern:
    """The parts of a format's section for positive numbers. "General" has as many decimals as the values need."""
    tokens = _sections(code)[0]
    place = next((place for place, token in enumerate(tokens) if _is_digits(token)), len(tokens))
    digits = tokens[place] if place < len(tokens) else "General"
    percent = "%" in tokens
    prefix = "".join(map(_literal, tokens[:place]))
    suffix = "".join(_literal(token) for token in tokens[place + 1 :] if token != "%")
    if digits.lower() == "general":
        return Pattern(prefix, suffix, decimals_for(values))
    decimals = len(digits.rstrip(",").partition(".")[2])
    thousands = len(digits) - len(digits.rstrip(","))
    return Pattern(prefix.removeprefix("+"), suffix, decimals, prefix.startswith("+"), percent, thousands)


def decimals_for(values: Iterable[float]) -> int:
    """As many as the values have. Those that arithmetic left with a long tail get three significant digits."""
    sizes = [abs(value) for value in values if value]
    if not sizes:
        return 0
    magnitude = math.floor(math.log10(max(sizes)))
    for decimals in range(min(max(3 - magnitude, 0), 12) + 1):
        if all(math.isclose(size, round(size, decimals), rel_tol=1e-9) for size in sizes):
            return decimals
    return min(max(2 - magnitude, 0), 12)


def shown(value: float, code: str) -> str:
    """The number as this format shows it in English. Conditions, fractions and exponents are not followed."""
    sections = _sections(code)
    wanted = 1 if value < 0 else 2 if value == 0 else 0
    tokens = sections[wanted] if wanted < len(sections) else sections[0]
    sign = "-" if value < 0 and len(sections) == 1 else ""
    size = abs(value) * (100 if "%" in tokens else 1)
    first = next((place for place, token in enumerate(tokens) if _is_digits(token)), None)
    return sign + "".join(_digits(size, t) if place == first else _literal(t) for place, t in enumerate(tokens))


def groups_digits_by_spaces(language: str) -> bool:
    return language.partition("-")[0].lower() in _SPACES_BETWEEN


def with_marks_of(language: str, text: str) -> str:
    """Text whose numbers are written as in English, with that language's marks between their digits."""
    spoken = language.partition("-")[0].lower()
    if spoken not in _POINTS_BETWEEN + _SPACES_BETWEEN:
        return text
    marks = {".": ",", ",": "." if spoken in _POINTS_BETWEEN else "\u00a0"}
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: marks[mark[0]], text)


def is_percent(code: str) -> bool:
    return "%" in _sections(code)[0]


def is_date_format(code: str) -> bool:
    return any(token.lower() in ("d", "m", "y") for token in _sections(code)[0]) and code.lower() != "standard"


def day_of(serial: float, epoch: int = 1900) -> date | None:
    """None unless it is a whole day."""
    return _EPOCHS[epoch] + timedelta(serial) if 0 < serial < 1e6 and serial.is_integer() else None


def serial_of(day: date) -> int:
    return (day - _EPOCHS[1900]).days


def as_days(texts: Iterable[str]) -> list[date] | None:
    """None unless every text is a day written as 2025-03-31."""
    try:
        days = [(text, date.fromisoformat(text)) for text in texts]
    except ValueError:
        return None
    is_plain = all(str(day) == text and day >= date(1900, 3, 1) for text, day in days)
    return [day for _, day in days] if is_plain else None


def as_number(text: str | None) -> float | None:
    try:
        value = float(text or "")
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def without_dust(value: float, largest: float) -> float:
    """A sum or difference of numbers up to `largest`, without the error that binary arithmetic left in it."""
    return round(value, 12 - math.floor(math.log10(largest))) if largest else value


def as_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def shown_day(day: date, code: str) -> str:
    def part(match: re.Match[str]) -> str:
        letters = match[0].lower()
        if letters in _DATE_PARTS:
            return day.strftime(_DATE_PARTS[letters])
        return {"d": str(day.day), "m": str(day.month)}.get(letters) or _literal(match[0])

    return re.sub(r'(?i)"[^"]*"|\\.|\[[^][]*\]|y+|m+|d+', part, code.partition(";")[0])


def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _is_digits(token: str) -> bool:
    return token[0] in "#0?" or token.lower() == "general"


def _digits(size: float, token: str) -> str:
    if token.lower() == "general":
        return f"{size:.10g}"
    digits = token.rstrip(",")
    scaled = Decimal(f"{size / 1000 ** (len(token) - len(digits)):.15g}")
    rounded = _ROUNDING.quantize(scaled, Decimal(1).scaleb(-len(digits.partition(".")[2])))
    return f"{rounded:,f}" if "," in digits else f"{rounded:f}"


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*" and len(token) > 1:
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _quoted(text: str) -> str:
    return '"' + text.replace('"', "″") + '"' if text else ""
