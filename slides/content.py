"""Simple kinds of slide, with literal text. `slides.layout.presets` turns each into a tree.

Jobs store these as JSON, so fields may be added but not changed.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat
from pydantic.json_schema import SkipJsonSchema

ChartType = Literal["column", "bar", "line", "area", "pie", "doughnut", "scatter"]


class Point(BaseModel):
    text: str
    level: int = 0
    # These two come from a source's own formatting, so a model is not offered them.
    number: SkipJsonSchema[int | None] = None  # in a numbered list
    markup: SkipJsonSchema[str] = ""  # the same words with any emphasis and links (slides/draw/markup.py)


class _Slide(BaseModel):
    title: str
    notes: str = ""


class Headline(_Slide):
    kind: Literal["cover", "section", "closing"]
    subtitle: str = ""


class Listing(_Slide):
    kind: Literal["agenda", "bullets"]
    points: list[Point]


class Column(BaseModel):
    heading: str
    points: list[Point]


class TwoColumns(_Slide):
    kind: Literal["two_column"] = "two_column"
    left: Column
    right: Column


class Table(_Slide):
    kind: Literal["table"] = "table"
    header: list[str]
    rows: list[list[str]]
    takeaway: str = ""
    points: list[Point] = []  # beside it


class Series(BaseModel):
    name: str
    values: list[FiniteFloat | None]


class Chart(_Slide):
    kind: Literal["chart"] = "chart"
    chart_type: ChartType
    category_name: str = ""  # on a scatter chart, the name of the x axis
    categories: list[str]  # on a scatter chart, the points' names, if they have any
    x_values: list[FiniteFloat] = []  # for scatter charts only
    series: list[Series]
    prefix: str = ""
    suffix: str = ""
    decimals: int = 0
    takeaway: str = ""
    points: list[Point] = []  # beside it

    @property
    def has_values(self) -> bool:
        return any(value is not None for series in self.series for value in series.values)


class Figure(BaseModel):
    value: str
    label: str


class KeyFigures(_Slide):
    kind: Literal["key_figures"] = "key_figures"
    figures: list[Figure]
    takeaway: str = ""


class Comparison(_Slide):
    kind: Literal["comparison"] = "comparison"
    columns: list[Column]  # best with two or three
    takeaway: str = ""


class Item(BaseModel):
    heading: str  # on a timeline, the date
    text: str = ""


class Items(_Slide):
    kind: Literal["timeline", "process", "cards"]
    items: list[Item]


class Quote(_Slide):
    kind: Literal["quote"] = "quote"
    quote: str
    attribution: str = ""


class Picture(_Slide):
    kind: Literal["picture"] = "picture"
    picture: str  # a key of the pictures given to `render`
    alt: str
    caption: str = ""
    points: list[Point] = []


class Action(BaseModel):
    what: str
    owner: str = ""
    date: str = ""


class Actions(_Slide):
    kind: Literal["actions"] = "actions"
    header: list[str]  # "Action", "Owner" and "Date", in the deck's language
    actions: list[Action]


class Reference(BaseModel):
    label: str
    url: str = ""


class References(_Slide):
    kind: Literal["references"] = "references"
    entries: list[Reference]


WithBody = (
    Listing | TwoColumns | Table | Chart | KeyFigures | Comparison | Items | Quote | Picture | Actions | References
)
SlideContent = Annotated[Headline | WithBody, Field(discriminator="kind")]


class DeckContent(BaseModel):
    title: str
    language: str = "en"
    slides: list[SlideContent]
