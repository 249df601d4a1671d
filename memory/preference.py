"""One thing that a person wants of their decks, before it is stored."""

import re
from dataclasses import dataclass
from typing import Any

from core.style import AnySetting, Setting, overrides, read_setting
from core.tables import Bucket, Dimension, Worded
from core.text import terms

LONGEST_WORDING = 500
NEGATION = r"no|not|never|don['’]?t|do not|avoid|without|skip|drop|remove|delete|hate|dislike|can['’]?t stand|stop"
_NEGATED = re.compile(rf"\b(?:{NEGATION})\b|不要|别|禁止", re.IGNORECASE)
_EMPTY_TERMS = frozenset(terms("use using put include add want like prefer please always deck slide any make keep"))

# Each bucket's name for people, and the words that tell it.
_BUCKETS = {
    Bucket.BOARD: ("board decks", r"board(?: of directors)?|directors|董事会"),
    Bucket.ALL_HANDS: ("all-hands decks", r"all[- ]?hands|town ?halls?|全员(?:大会)?"),
    Bucket.INVESTOR: ("investor decks", r"invest(?:ors?|ment)|fundrais(?:e|ing)|投资人|融资"),
    Bucket.SALES: (
        "sales pitches",
        r"(?:sales|client|customer) (?:pitch(?:es)?|proposals?|decks?)|pitch(?:es)?|prospects?",
    ),
    Bucket.LECTURE: ("lectures", r"lectures?|lessons?(?! learn)|teaching|students|class(?:es)?|课件|讲课"),
    Bucket.TALK: ("conference talks", r"conference(?: talks?)?|keynotes?|talks?(?! about)|演讲"),
    Bucket.STATUS: ("status updates", r"(?:status|weekly|project) (?:updates?|reports?)|stand-?ups?|周报"),
}
_DIMENSIONS = {
    Dimension.TEMPLATE: r"template|模板",
    Dimension.THEME: r"colou?r|font|background|theme|palette|dark|bold|italic|颜色|字体|背景",
    Dimension.VISUAL: r"chart|graph|picture|photo|image|icon|diagram|图",
    Dimension.LAYOUT: r"layout|column|align|margin|space|slide number|left|right|bottom|布局",
    Dimension.CONTENT: r"bullet|word|summary|agenda|closing|notes|tone|spell|jargon|table|title|write|sentence|要点",
}


@dataclass(frozen=True)
class Preference:
    action: str
    condition: str = ""
    bucket: Bucket = Bucket.ANY
    setting: AnySetting | None = None
    dimension: Dimension | None = None  # None leaves it to the wording

    @classmethod
    def of(cls, row: Worded) -> "Preference":
        setting = read_setting(row.setting) if row.setting else None
        return cls(row.action, row.condition, row.bucket, setting, row.dimension)

    def columns(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "condition": self.condition,
            "bucket": self.bucket,
            "setting": self.setting and self.setting.model_dump(),
            "dimension": self.dimension or self._dimension(),
        }

    def _dimension(self) -> Dimension:
        if isinstance(self.setting, Setting):
            return Dimension.LAYOUT if self.setting.attribute == "align" else Dimension.THEME
        words = f"{self.setting.attribute} {self.setting}" if self.setting else self.action
        found = (name for name, cues in _DIMENSIONS.items() if re.search(cues, words, re.IGNORECASE))
        return next(found, Dimension.GENERAL)

    @property
    def scope(self) -> tuple[Bucket, frozenset[str]]:
        """Preferences of different scopes never merge or supersede each other."""
        return self.bucket, frozenset(terms(self.condition))

    @property
    def subject(self) -> frozenset[str]:
        """What an untyped preference is about, whichever way it leans."""
        return frozenset(terms(_NEGATED.sub(" ", self.action))) - _EMPTY_TERMS or frozenset([self.action.casefold()])

    @property
    def is_negative(self) -> bool:
        return bool(_NEGATED.search(self.action))

    def repeats(self, other: "Preference") -> bool:
        if self.setting or other.setting:
            return self.setting == other.setting
        return self.subject == other.subject and self.is_negative == other.is_negative

    def contradicts(self, older: "Preference") -> bool:
        if self.setting and older.setting:
            return self.setting != older.setting and overrides(self.setting, older.setting)
        untyped = not self.setting and not older.setting
        return untyped and self.subject == older.subject and self.is_negative != older.is_negative

    def __str__(self) -> str:
        audience = "" if self.bucket is Bucket.ANY else f"for {bucket_name(self.bucket)}"
        when = ", ".join(filter(None, [audience, self.condition]))
        return f"{self.action} ({when})" if when else self.action


def bucket_name(bucket: Bucket) -> str:
    return _BUCKETS[bucket][0] if bucket in _BUCKETS else "any deck"


def bucket_in(text: str) -> tuple[Bucket, str]:
    """The first purpose that the text names, and the text without it."""
    named = [
        (match.start(), bucket, match)
        for bucket, (_, words) in _BUCKETS.items()
        if (match := re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text, re.IGNORECASE))
    ]
    if not named:
        return Bucket.ANY, text
    _, bucket, match = min(named, key=lambda found: found[0])
    return bucket, text[: match.start()] + text[match.end() :]
