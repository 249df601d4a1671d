"""The steps that a request is read into, by the model or by the quick reader.

Steps with the same fields share a class, and each opens with a plain verb: small models choose best that way.
`slides` is "3", "2-5", "3,6", "all", "all but 1,4" or "future". `to` is "before 3", "after 3", "start" or "end".
"""

from typing import Literal

from pydantic import BaseModel, Field

from core.style import TextRole


class Style(BaseModel):
    do: Literal["style"]
    slides: str
    part: TextRole | Literal["all"]
    value: str


class Text(BaseModel):
    do: Literal[
        "set_title", "set_subtitle", "add_bullet", "delete_bullet", "add_notes", "set_notes",
        "chart_type", "chart_title", "sort", "add_row", "delete_row", "add_column", "delete_column",
        "background", "layout", "add_picture", "add_shape", "cut_to",
    ]  # fmt: skip
    slides: str
    text: str


class Replace(BaseModel):
    do: Literal["replace", "retarget"]
    slides: str
    old: str
    new: str


class SetValue(BaseModel):
    do: Literal["set_value"]
    slides: str
    row: str
    column: str
    value: str


class Reword(BaseModel):
    do: Literal["rewrite"]
    slides: str
    part: TextRole | Literal["notes", "all"]


class Translate(BaseModel):
    do: Literal["translate"]
    slides: str
    language: str = Field(description="its English name")


class Translation(Reword):
    """A Translate, as the kind of rewording that it is. Offered this, a model would name a language every time."""

    language: str


class Whole(BaseModel):
    do: Literal["delete_slide", "swap_slides", "split_slide", "merge_slides", "lock", "unlock"]
    slides: str


class Place(BaseModel):
    do: Literal["move_slide", "copy_slide"]
    slides: str
    to: str


class AddSlide(BaseModel):
    do: Literal["add_slide"]
    to: str
    title: str
    bullets: list[str] = Field([], json_schema_extra={"maxItems": 8})


class Adjust(BaseModel):
    do: Literal["adjust"]
    slides: str
    what: str
    how: str


class Theme(BaseModel):
    do: Literal["theme"]
    what: Literal["accent", "second accent", "text", "background", "fonts", "heading font", "body font"]
    value: str


class Ask(BaseModel):
    do: Literal["ask"]
    question: str


class Decline(BaseModel):
    do: Literal["nothing", "unsupported"]


Edit = Style | Text | Replace | SetValue | Reword | Whole | Place | AddSlide | Adjust | Theme


class Plan(BaseModel):
    changes: list[Edit | Translate | Ask | Decline] = Field(min_length=1, max_length=16)
