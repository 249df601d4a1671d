"""A slide as the model writes it: a title, and a body of rows and columns of blocks."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator

from slides.blocks.base import Block, Part
from slides.blocks.callout import Callout
from slides.blocks.cards.cards import Cards
from slides.blocks.cards.figures import Figures
from slides.blocks.chart import Chart
from slides.blocks.code import Code
from slides.blocks.diagram.block import Diagram
from slides.blocks.equation.equation import Equation
from slides.blocks.icons.icon import Icon
from slides.blocks.keep import Keep
from slides.blocks.matrix.block import Matrix
from slides.blocks.picture import Picture
from slides.blocks.pyramid import Pyramid
from slides.blocks.schedule.gantt import Gantt
from slides.blocks.schedule.timeline import Timeline
from slides.blocks.sketch.block import Sketch
from slides.blocks.statement import Quote, Statement
from slides.blocks.table.table import Table
from slides.blocks.text import Text
from slides.draw.markup import plain

DEEPEST = 3  # rows and columns inside each other
MOST_BLOCKS = 12
MOST_CHARACTERS = 60_000  # of a slide's JSON


class Split(Part):
    """A row sets its items side by side; a column stacks them."""

    type: Literal["row", "column"]
    items: list["Node"] = Field(min_length=1)
    weights: list[Annotated[float, Field(gt=0, le=1000)]] = Field([], description="usually left to the engine")

    @model_validator(mode="after")
    def _weighs_each_item(self) -> Self:
        if self.weights and len(self.weights) != len(self.items):
            raise ValueError(f"It has {len(self.items)} items and {len(self.weights)} weights. Give one for each.")
        return self


# The table of blocks: one line each.
# fmt: off
Node: TypeAlias = Annotated[
    Split
    | Text
    | Diagram
    | Matrix
    | Pyramid
    | Gantt
    | Timeline
    | Sketch
    | Statement
    | Quote
    | Callout
    | Figures
    | Cards
    | Table
    | Chart
    | Picture
    | Icon
    | Code
    | Equation
    | Keep
    ,
    Field(discriminator="type"),
]
# fmt: on


class SlideTree(Part):
    """A slide. Any text may have **bold**, *italic*, `code` and [words](url)."""

    kind: Literal["content", "cover", "section", "closing"] = "content"
    title: str = Field(description="its finding, in two lines at most")
    subtitle: str = ""
    section: str = Field("", description="a short label above the title")
    body: list[Node] = Field([], description="top to bottom")
    takeaway: str = Field("", description="a band under the body; must add to the title")
    footnote: str = ""
    source: str = Field("", description="shown as given, so begin it with the word for “Source:”")
    notes: str | None = None
    large_type: bool = Field(False, description="only if asked, as for a far screen: 20 pt text, so few words")
    background: str = Field("", description="key of a photo to fill the page")

    @field_validator("body", mode="before")
    @classmethod
    def _as_list(cls, body: Any) -> Any:
        return [] if body is None else [body] if isinstance(body, dict | Part) else body

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if _depth(self.body) > DEEPEST:
            raise ValueError(f"Rows and columns may be nested {DEEPEST} deep, and these are {_depth(self.body)}.")
        blocks = [block for _, block in blocks_in(self.body)]
        if len(blocks) > MOST_BLOCKS:
            raise ValueError(f"A slide may have {MOST_BLOCKS} blocks, and this has {len(blocks)}. Divide it.")
        if len(self.model_dump_json(exclude_defaults=True)) > MOST_CHARACTERS:
            raise ValueError(f"A slide's JSON may have {MOST_CHARACTERS:,} characters. Divide it.")
        kept = [block.shape for block in blocks if isinstance(block, Keep)]
        if len(set(kept)) < len(kept):
            raise ValueError("A shape can be kept only once.")
        return self

    @property
    def is_headline(self) -> bool:
        """Whether it is set as a cover or a divider. One with a body needs an ordinary layout."""
        return self.kind != "content" and not self.body and not self.takeaway

    def texts(self) -> list[str]:
        """What it shows, in reading order."""
        above, below = (self.section, self.title, self.subtitle), (self.takeaway, self.footnote, self.source)
        blocks = (block.describe() for _, block in blocks_in(self.body))
        return [text for text in (*map(plain, above), *blocks, *map(plain, below)) if text]

    def picture_keys(self) -> list[str]:
        keys = [block.picture for _, block in blocks_in(self.body) if isinstance(block, Picture)]
        return list(dict.fromkeys([*keys, self.background] if self.background else keys))


def blocks_in(nodes: Sequence[Split | Block], path: str = "body") -> Iterator[tuple[str, Block]]:
    """Every block in reading order, with its path in the JSON."""
    for index, node in enumerate(nodes):
        if isinstance(node, Split):
            yield from blocks_in(node.items, f"{path}[{index}].items")
        else:
            yield f"{path}[{index}]", node


def _depth(nodes: Sequence[Split | Block]) -> int:
    return max((1 + _depth(node.items) for node in nodes if isinstance(node, Split)), default=0)
