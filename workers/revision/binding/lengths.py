"""How long a deck should be after a cut: "12 minutes", "half an hour", "by a third", "two slides fewer"."""

import re
from dataclasses import dataclass
from typing import Literal

from core.text import NUMBER_WORDS
from workers.revision.contract import Cutting, Unclear
from workers.revision.scene import Scene

_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {word: n for n, word in enumerate(NUMBER_WORDS)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_NUMBER = re.compile(rf"\b(?:(?:{'|'.join(_TENS)})[- ](?:{'|'.join(NUMBER_WORDS[1:10])})|{'|'.join(_VALUES)})\b")
_FRACTION = re.compile(r"(?:\b(an?|\d)[- ])?\b(hal(?=f|ve)|third|quarter)(?:f|ve|s)?\b(?:(?: of)?(?: an)?[- ](hour))?")
_PARTS = {"hal": 2, "third": 3, "quarter": 4}
_HOURS = r"hours?|hrs?|h\b|stunden?|heures?|horas?|个?小时|時間"
_LENGTH = re.compile(
    rf"(?P<amount>\d{{1,4}}(?:[.,]\d+)?)[- ]?"
    rf"(?:(?P<hours>{_HOURS})(?: ?(?:and )?(?P<more>\d\d?)(?: ?min\w*)?)?|(?P<seconds>sec(?:ond)?s?\b)"
    r"|(?P<minutes>min\w*|分)|(?P<share>%|per ?cent)|(?P<slides>slides?|pages?))?"
)
_LESS_BEFORE = re.compile(
    r"\b(by|cut|drop|lose|remove|trim|shave|save|take)( (out|off|about|around|another|at least|roughly))* $"
)
_LESS_AFTER = re.compile(r" (fewer|less|shorter|over|off|too (long|many|much))\b(?! than)")


@dataclass(frozen=True)
class Length:
    amount: float
    unit: Literal["slides", "minutes", "share"] | None
    removes: bool  # it says what should go, not what should stay


def lengths_in(text: str) -> list[Length]:
    text = _in_digits(text.lower())
    return [_length(match) for match in _LENGTH.finditer(text)]


def cutting(words: str, scene: Scene) -> Cutting:
    """`words` picks one of the request's lengths. A talk gets through about a slide a minute."""
    shown = sum(not slide.hidden for slide in scene.deck.slides)
    length = _meant(words, scene.request)
    count = round(length.amount * shown if length.unit == "share" else length.amount)
    count = shown - count if length.removes else count
    if count < 2:
        raise Unclear("That would leave only the cover. How many slides should stay?")
    return Cutting(slides=[], length=count, is_timed=length.unit == "minutes")


def _meant(words: str, request: str) -> Length:
    """Only the request itself says whether "2 slides" go or stay."""
    read, said = lengths_in(words)[:1], lengths_in(request)
    same = [one for one in said if read and one.amount == read[0].amount]
    measured = [one for one in said if one.unit]
    for candidates in ([one for one in same if one.unit], same, measured * (len(measured) == 1), read):
        if candidates:
            return candidates[-1]
    raise Unclear("How many slides, or minutes, should it come to?")


def _in_digits(text: str) -> str:
    def fraction(match: re.Match[str]) -> str:
        if not match[1] and not match[3] and match[2] != "hal":
            return match[0]
        share = (int(match[1]) if (match[1] or "").isdigit() else 1) / _PARTS[match[2]]
        return f"{share * 60:g} minutes" if match[3] else f"{share * 100:g}%"

    text = _NUMBER.sub(lambda match: str(sum(_VALUES[word] for word in re.split("[- ]", match[0]))), text)
    text = re.sub(r"\b(an|\d+)( hours?)? and a half(?(2)| hours)", r"\1.5 hours", text).replace("an.5", "1.5")
    return re.sub(r"\ban?[- ](?=hour|minute)", "1 ", _FRACTION.sub(fraction, text))


def _length(match: re.Match[str]) -> Length:
    amount, text = float(match["amount"].replace(",", ".")), match.string
    removes = bool(_LESS_BEFORE.search(text[: match.start()]) or _LESS_AFTER.match(text, match.end()))
    if match["hours"] or match["minutes"] or match["seconds"]:
        minutes = amount * (60 if match["hours"] else 1 / 60 if match["seconds"] else 1) + int(match["more"] or 0)
        return Length(minutes, "minutes", removes)
    if match["share"]:
        return Length(amount / 100, "share", removes)
    return Length(amount, "slides" if match["slides"] else None, removes)
