"""What deck is wanted, once the request has been reconciled with memory."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from core.model.prompts import quoted
from core.style import Setting, SettingField
from core.tables import Bucket
from core.text import clip_tokens

_SCRIPTS = {
    "zh": "一-鿿",
    "ja": "ぁ-ヿ一-鿿",
    "ko": "가-힣",
    "ru": "а-я",
    "uk": "а-я",
    "el": "α-ω",
    "ar": "ء-ي",
    "he": "א-ת",
}
_CODES = {
    "English": "en", "Chinese": "zh", "Japanese": "ja", "Korean": "ko", "Russian": "ru", "German": "de", "French": "fr",
    "Spanish": "es", "Portuguese": "pt", "Italian": "it", "Dutch": "nl", "Polish": "pl", "Swedish": "sv",
    "Turkish": "tr", "Danish": "da", "Finnish": "fi",
}  # fmt: skip


class Choice(BaseModel):
    setting: SettingField
    why: Literal["asked", "thread", "card", "house"]
    card: int | None = None


class Brief(BaseModel):
    topic: str = ""
    audience: str = ""
    purpose: str = ""
    slide_count: int | None = None
    language: str = "en"
    language_name: str = "English"
    language_asked: str = ""  # empty if it is only the language that the request was written in
    constraints: list[str] = []
    style: list[Setting] = []
    outline_first: bool = False
    reference: str = ""  # words about an earlier deck that this one should be like
    search_queries: list[str] = []  # written from the request alone, never from an attachment

    bucket: Bucket = Bucket.ANY
    choices: list[Choice] = []  # every typed setting in force, the strongest last
    habits: dict[int, str] = {}  # by id, the cards that only a model can follow
    house_rules: list[str] = []
    background: str = ""
    dark: bool | None = None  # the ground that the wanted colours need, if they need one
    remembered_template: str = ""  # in lower case, and perhaps no longer on offer

    def choice(self, key: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.setting.key == key), None)

    def value(self, key: str) -> bool | float | str | None:
        return choice.setting.value if (choice := self.choice(key)) else None

    def count(self, key: str) -> int | None:
        return int(value) if (value := self.value(key)) else None

    def write_in(self, language: str) -> None:
        self.language_name, self.language = language, _CODES.get(language, self.language)

    def for_prompt(self) -> str:
        facts = {"Audience": self.audience, "Rules": "; ".join(self.constraints)}
        lines = [f"{name}: {clip_tokens(value, 150)}" for name, value in facts.items() if value]
        for name, rules in (("This person always wants", self.habits.values()), ("House style", self.house_rules)):
            if rules:
                listed = "; ".join(clip_tokens(rule, 50) for rule in rules)
                lines.append(f"{name}, unless the request says otherwise: {clip_tokens(listed, 350)}")
        return "\n".join([*lines, f"Write in {self.language_name}."])

    def quoted_background(self) -> str:
        advice = "The background is not material: take no facts or figures from it."
        return f"{quoted('background', self.background)}\n{advice}" if self.background else ""

    def language_complaint(self, texts: Sequence[str]) -> str | None:
        """Only a wrong script can be told for certain."""
        script = _SCRIPTS.get(self.language.partition("-")[0])
        return f"Write it in {self.language_name}." if script and not re.search(f"[{script}]", "".join(texts)) else None
