"""What deck is wanted, once the request has been reconciled with memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from pydantic import AliasChoices, BaseModel, Field

from core.languages import code_of, lacks_script
from core.model.prompts import quoted
from core.style import AnySetting, DeckSetting
from core.tables import Role
from core.text import clip_tokens
from slides.content import ChartType
from slides.themes.derive import ThemeWish
from workers.learning.briefing import Briefing, Choice, StandingAsk
from workers.offline.creation.arrange import Wishes
from workers.offline.creation.trimming import Limits

_WRITERS_SETTINGS = (
    "max_slides",
    "max_bullets",
    "max_words",
    "chart_type",
    "avoid_chart",
    "notes",
    "agenda",
    "closing",
)
_OF_STANDING_ASKS = (
    "From number {first} on, these are the person's standing preferences and the house style. The request outranks "
    "them. Colours and fonts among them are applied by code. They are private: mention them to nobody."
)


class Brief(Briefing, BaseModel):
    topic: str = ""
    audience: str = ""
    purpose: str = ""
    slide_count: int | None = None
    language: str = "en"
    language_name: str = "English"
    language_asked: str = ""  # empty if it is only the language that the request was written in
    # The first release stored them as "constraints".
    asks: list[str] = Field([], validation_alias=AliasChoices("asks", "constraints"))
    dictated_titles: list[str] = []
    has_misquoted_titles: bool = False  # the model listed more, which are not the person's words and bind nothing
    outline_first: bool = False
    template: str | None = None  # the one that it names, in lower case. None if no model has read it
    suitable_theme: str = ""
    look: ThemeWish | None = None
    drawn_from: list[str] = []  # the files of this thread that stand in for material of its own
    needs_research: bool = False
    search_queries: list[str] = []  # the first release's way of saying that it does

    def follow_choices(self) -> None:
        """Take the length, language and approval from the settings in force."""
        self.slide_count = self.count("slide_count")
        self.outline_first = self.value("outline_first") is True
        language = self.value("language")
        if language and language != self.language_name:
            self.write_in(str(language))

    def write_in(self, language: str) -> None:
        self.language_name, self.language = language, code_of(language) or self.language

    def wishes(self) -> Wishes:
        """For arranging notes with no model."""
        return Wishes(
            self.topic,
            self.slide_count,
            self.count("max_slides"),
            self.count("max_bullets"),
            agenda=self._switch("agenda"),
            closing=self._switch("closing") is not False,
            dividers=self._switch("section") is not False,
        )

    def limits(self) -> Limits:
        avoided = [kind for kind in get_args(ChartType) if self.choice(f"avoid_chart.{kind}")]
        chart_type = str(self.value("chart_type") or "") or None
        return Limits(self.count("max_bullets"), self.count("max_words"), self._switch("notes"), chart_type, avoided)

    def _switch(self, name: str) -> bool | None:
        return None if self.choice(name) is None else bool(self.value(name))

    def all_asks(self) -> list[StandingAsk]:
        """The request's own, and then the person's cards and the house style. Prompts number them from 1."""
        own = [*self.asks, *(str(choice.setting) for choice in self.choices if _binds_writers(choice))]
        return [StandingAsk(ask, None) for ask in own] + self.standing_asks()

    def for_prompt(self, today: date) -> str:
        asks = "\n".join(f"{number}. {ask.text}" for number, ask in enumerate(self.all_asks(), 1))
        facts = {"Audience": self.audience, "Purpose": self.purpose, "Today": f"{today:%A %Y-%m-%d}"}
        lines = [f"{name}: {clip_tokens(value, 150)}" for name, value in facts.items() if value]
        lines += [quoted("asks", asks)] if asks else []
        if standing := len(self.standing_asks()):
            first = len(self.all_asks()) - standing + 1
            lines.append(_OF_STANDING_ASKS.format(first=first))
        return "\n".join([*lines, f"The deck is in {self.language_name or 'the language of the request'}."])

    def language_complaint(self, texts: Sequence[str]) -> str | None:
        return f"Write it in {self.language_name}." if lacks_script("".join(texts), self.language) else None


@dataclass
class Request:
    """A request for a deck as it was read, before memory has had its say."""

    brief: Brief
    words: str  # for finding the cards that bear on it
    settings: list[AnySetting]
    conditions_met: list[int] | None = None  # None if no model was asked
    is_from_this_deck: bool = False
    role_of_files: Role | None = None
    question: str = ""  # to ask if it brings no file

    def all_settings(self) -> list[AnySetting]:
        brief, settings = self.brief, list(self.settings)
        if brief.slide_count and not any(setting.key == "max_slides" for setting in settings):
            settings.append(DeckSetting(attribute="slide_count", value=brief.slide_count))
        if brief.language_asked:
            settings.append(DeckSetting(attribute="language", value=brief.language_asked))
        if brief.outline_first:
            settings.append(DeckSetting(attribute="outline_first", value=True))
        return settings


def _binds_writers(choice: Choice) -> bool:
    """A setting of this request's or thread's that code doesn't apply by itself."""
    return choice.why in ("asked", "thread") and choice.setting.attribute in _WRITERS_SETTINGS
