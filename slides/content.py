"""What goes on each kind of slide, before it is placed."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

ChartType = Literal["column", "bar", "line", "pie"]


class Point(BaseModel):
    text: str
    level: int = 0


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


class Series(BaseModel):
    name: str
    values: list[FiniteFloat | None]


class Chart(_Slide):
    kind: Literal["chart"] = "chart"
    chart_type: ChartType
    category_name: str = ""
    categories: list[str]
    series: list[Series]
    prefix: str = ""
    suffix: str = ""
    decimals: int = 0
    takeaway: str = ""


SlideContent = Annotated[Headline | Listing | TwoColumns | Table | Chart, Field(discriminator="kind")]


class DeckContent(BaseModel):
    title: str
    language: str = "en"
    slides: list[SlideContent]
