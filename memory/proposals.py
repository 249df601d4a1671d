"""Preferences as a model proposes them, and the check that a message really holds one."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from core.style import Chosen
from core.text import capitalised, letters, shorten, storable
from memory.preference import LONGEST_QUOTE, LONGEST_WORDING, Preference

_BLOCK_QUOTE = re.compile(r"^[ \t]*>.*$", re.MULTILINE)
_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)


class Proposal(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    rule: str = Field(
        description="one short instruction in English that stands alone, with no business facts",
        min_length=1,
        max_length=LONGEST_WORDING,
    )
    when: str = Field("", description='only if it is for some decks alone: "for …"', max_length=LONGEST_WORDING)
    own: str = Field(
        "", description="if their language isn't English: the rule and its limits in theirs", max_length=LONGEST_WORDING
    )
    setting: Chosen | None = Field(None, description="only if it says all that the rule does")

    @property
    def problem(self) -> str | None:
        return self.setting.problem if self.setting else None

    def preference(self, quote: str, last_day: date | None = None) -> Preference:
        return Preference(
            action=capitalised(_line(self.rule)).rstrip("."),
            condition=_line(self.when),
            setting=self.setting.setting if self.setting else None,
            wording=_line(self.own),
            expires_at=datetime.combine(last_day + timedelta(days=1), time(), UTC) if last_day else None,
            quote=shorten(storable(quote), LONGEST_QUOTE),
        )


class Taste(Proposal):
    """One thing that the writer says of their own taste."""

    quote: str = Field(description="their exact words", min_length=1)
    lasts: Literal["always", "once", "no_longer"]
    until: date | None = Field(None, description="its last day, if they give one", lt=date(9999, 1, 1))

    @field_validator("until", mode="before")
    @classmethod
    def _blank_is_none(cls, day: object) -> object:
        return day or None

    @property
    def stated(self) -> Preference:
        return self.preference(self.quote, self.until)


def is_said_in(quote: str, message: str) -> bool:
    """Whether the message holds these words outside its block quotes and code blocks. Case and punctuation aside."""
    own = _BLOCK_QUOTE.sub("\n", _FENCED.sub("\n", message))
    return bool(letters(quote)) and letters(quote) in letters(own)


def overlap(one: str, other: str) -> bool:
    """Whether one quote is part of the other."""
    return letters(one) in letters(other) or letters(other) in letters(one)


def _line(text: str) -> str:
    return " ".join(storable(text).split())
