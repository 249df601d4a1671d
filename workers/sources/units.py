"""The scales, currencies and signs for per cent that stand beside numbers, in the languages that we know."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

# By power of ten. Short forms keep their case, as "mm" is a length and "MM" is millions.
_SHORT_SCALES = {3: "k K", 6: "m M MM Mn mn MN", 7: "Cr cr", 9: "b B bn Bn BN Md Mds", 12: "tn Tn"}
_SCALE_WORDS = {
    3: "thousand thousands tsd tausend mil mille milliers mila duizend tys тыс ألف 千 천",
    4: "万 萬 만",
    5: "lakh lakhs lac lacs लाख",
    6: "million millions mio mln millionen millón millones milhão milhões milione milioni miljoen miljoner milyon "
    "млн مليون 百万 百萬 백만",
    7: "crore crores करोड़ 千万 千萬 천만",
    8: "亿 億 억",
    9: "billion billions mrd mld milliarde milliarden milliard milliards miliardo miliardi miljard miljarder "
    "mil_millones bilhão bilhões milyar млрд مليار 十亿 十億",
    12: "trillion trillions трлн 万亿 萬億 兆 조",
}
_PERCENT_WORDS = "% percent per_cent pct prozent pour_cent por_ciento por_cento procent"
# The first of each is the one that we compare by.
_CURRENCY_SIGNS = (
    "$ US$ A$ AU$ C$ CA$ NZ$ HK$ S$ R$ MX$ NT$ USD CAD AUD NZD HKD SGD BRL MXN TWD|€ EUR|£ GBP|¥ JPY CNY RMB|₹ INR Rs|"
    "₩ KRW|₽ RUB|₺ TRY|₪ ILS|CHF|kr SEK NOK DKK|zł PLN|Kč CZK|ZAR|AED|SAR"
)
_CURRENCY_WORDS = {
    "$": "dollar dollars dólares 美元 ドル 달러",
    "€": "euro euros 欧元 ユーロ",
    "£": "sterling 英镑",
    "¥": "yen yuan 元 円 日元",
    "₹": "rupee rupees",
    "₩": "원",
    "₽": "руб",
    "CHF": "francs franken",
}


def _entries(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def _any_of(names: Iterable[str]) -> str:
    """A pattern for one of the names. One in an alphabet must not be the start of a longer word."""
    by_length = sorted(names, key=lambda name: (-len(name), name))
    return rf"(?:{'|'.join(map(re.escape, by_length))})(?:(?<![{_LETTERS}])|(?![{_LETTERS}]))"


_LETTERS = "A-Za-zÀ-ÖØ-öø-žЀ-ӿ"
_POWER_OF_SHORT = {name: power for power, names in _SHORT_SCALES.items() for name in names.split()}
_POWER_OF_WORD = {name: power for power, names in _SCALE_WORDS.items() for name in _entries(names)}
_CURRENCY_OF_SIGN = {sign: signs.split()[0] for signs in _CURRENCY_SIGNS.split("|") for sign in signs.split()}
_CURRENCY_OF_WORD = {word: sign for sign, words in _CURRENCY_WORDS.items() for word in words.split()}

SCALE = rf"(?:(?i:{_any_of(_POWER_OF_WORD)})|{_any_of(_POWER_OF_SHORT)})"
PERCENT = rf"(?i:{_any_of(_entries(_PERCENT_WORDS))})"
CURRENCY_SIGN = _any_of(_CURRENCY_OF_SIGN)
CURRENCY = rf"(?:{CURRENCY_SIGN}|(?i:{_any_of(_CURRENCY_OF_WORD)}))"

_STARTS_A_WORD = rf"(?:(?<![{_LETTERS}])|(?![{_LETTERS}]))"
_CURRENCY = re.compile(rf"{_STARTS_A_WORD}{CURRENCY}")
_PERCENT = re.compile(rf"(?<!\d)(?<!\d )(?:{_STARTS_A_WORD}{PERCENT}|(?i:percentage))")
_SCALE = re.compile(rf"(?<![\d.,’'&/-])(?<!\d ){_STARTS_A_WORD}{SCALE}(?![\d&-])")
# As in "CHFm", "TEUR" and "kUSD".
_JOINED = re.compile(r"\b(?:([A-Z]{3})(k|m|mn|bn)|([kTM])(EUR|CHF|USD|GBP|SEK|NOK|DKK|€))(?!\w)")
_LOOSE_CODE = re.compile(r"(?<=\w )(?<!\bin )[A-Z]{3}\b(?![)\]])")
_THOUSANDS = re.compile(r"(?:[$€£('’]|\bin )000s?\b")
_FOOTNOTE_MARK = re.compile(r"\(b\)")


@dataclass(frozen=True, slots=True)
class Unit:
    scale: int = 0  # a power of ten
    percent: bool = False
    currency: str = ""

    def __bool__(self) -> bool:
        return bool(self.scale or self.percent or self.currency)

    def completed_by(self, other: "Unit") -> "Unit":
        """This unit, with what it leaves unsaid taken from one that stands further off, such as a heading's."""
        if self.percent or not other or (self and other.percent):
            return self
        return Unit(self.scale or other.scale, other.percent, self.currency or other.currency)


NO_UNIT = Unit()


def power_of(scale: str) -> int:
    return _POWER_OF_SHORT.get(scale) or _POWER_OF_WORD.get(scale.casefold(), 0)


def currency_of(name: str) -> str:
    return _CURRENCY_OF_SIGN.get(name) or _CURRENCY_OF_WORD.get(name.casefold(), "")


def currencies_in(text: str) -> set[str]:
    return {currency_of(name) for name in _CURRENCY.findall(_JOINED.sub(_parted, text))}


@lru_cache(maxsize=4096)
def unit_in(heading: str) -> Unit:
    """The unit that a heading such as "Revenue ($M)" or "In millions of CHF" gives the numbers under it."""
    text = _JOINED.sub(_parted, heading)
    if _PERCENT.search(text):
        return Unit(percent=True)
    currency = _CURRENCY.search(text)
    return Unit(max(scales_in(heading), default=0), False, currency_of(currency[0]) if currency else "")


def scales_in(heading: str) -> set[int]:
    """Those that it names with no number in front."""
    text = _FOOTNOTE_MARK.sub("", _JOINED.sub(_parted, heading))
    scales = {power_of(match[0]) for match in _SCALE.finditer(text) if _is_a_scale(match)}
    return scales | ({3} if _THOUSANDS.search(text) else set())


def without_units(label: str) -> str:
    if not unit_in(without_loose_code(label)):
        return label
    unscaled = _SCALE.sub(lambda scale: " " if _is_a_scale(scale) else scale[0], label)
    return _PERCENT.sub(" ", _CURRENCY.sub(" ", unscaled))


def unit_under(headings: Iterable[str], own: Unit | None = NO_UNIT) -> Unit:
    """The unit of a number under these headings, the nearest first."""
    unit, headings = own or NO_UNIT, list(headings)
    # "Sales EUR" names a currency and "Zone EUR" doesn't, so such a code counts only if nothing else names one.
    for heading in [*map(without_loose_code, headings), *headings]:
        unit = unit.completed_by(unit_in(heading))
    return unit


def without_loose_code(heading: str) -> str:
    return heading if scales_in(heading) else _LOOSE_CODE.sub("", heading)


def _is_a_scale(match: re.Match[str]) -> bool:
    """A lone character, as in "Plan B", is no scale unless it is money's, in brackets or after a comma."""
    if len(match[0]) > 1:
        return True
    before = match.string[max(match.start() - 8, 0) : match.start()].rstrip()
    beside_money = _CURRENCY.search(f"{before[-4:]} {match.string[match.end() : match.end() + 5]}")
    return bool(beside_money) or before.endswith(("(", "[", ",", "（"))


def _parted(joined: re.Match[str]) -> str:
    return f"{joined[1]} {joined[2]}" if joined[1] else f"{joined[4]} {joined[3].replace('T', 'k')}"
