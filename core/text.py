"""Small helpers for people's text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
).split()
# Neither XML nor PostgreSQL can hold these.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# Chinese, Japanese and Thai have no spaces, and Korean glues endings to words, so pairs of characters stand in.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
_PAIR = re.compile(f"(?=([{_UNSPACED}]{{2}}))")
_WORD = re.compile(rf"\d+(?:[.,]\d+)?|[^\W{_UNSPACED}]{{2,}}")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|(?<!s)s|e)$")
_STOP_WORDS = frozenset(
    "a an and are as at be been but by can did do does for from had has have how if in into is it its no not of on "
    "or our so than that the their them then there these they this to us was we were what when which while who why "
    "will with you your".split()
)


def storable(text: str) -> str:
    """The text with Unix line ends and no control characters."""
    return _UNSTORABLE.sub("", re.sub("\r\n?|[\x0b\x0c\u2028\u2029]", "\n", text))


def shorten(text: str, characters: int) -> str:
    """One line of at most this many characters, cut between words where there are any."""
    line = " ".join(text.split())
    if len(line) <= characters:
        return line
    return line[:characters].rsplit(" ", 1)[0][: characters - 1].rstrip(" ,;:") + "…"


def capitalised(text: str) -> str:
    """A name such as "iPhone" is left alone."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b", text) else text


def letters(text: str) -> str:
    """What is left to compare of a quotation, once case, spacing and punctuation are set aside."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def terms(text: str) -> list[str]:
    """Words worth matching on, without their commonest English endings."""
    words = (word for word in _WORD.findall(text.casefold()) if word not in _STOP_WORDS)
    return [*(_ENDING.sub("", word) for word in words), *_PAIR.findall(text)]


def estimate_tokens(text: str) -> int:
    """A high estimate that needs no tokenizer: digits and non-Latin scripts cost far more than letters."""
    return math.ceil(sum(_token_cost(character) * count for character, count in Counter(text).items()))


def clip_tokens(text: str, tokens: int) -> str:
    """The start of the text that fits the budget, with an ellipsis if anything was cut."""
    spent = 0.0
    for index, character in enumerate(text):
        spent += _token_cost(character)
        if spent > tokens:
            return text[:index].rstrip() + "…"
    return text


def _token_cost(character: str) -> float:
    if character.isascii():
        return 0.27 if character.isalpha() or character == " " else 0.7
    return 1.2 if unicodedata.east_asian_width(character) == "W" else 0.6


def listed(items: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def number_ranges(numbers: Iterable[int]) -> list[str]:
    """In order, with three or more in a row as a range, such as "2–5"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run))]
