"""What the writers hand on: each slide's tree, and what its figures rest on."""

from collections.abc import Mapping

from pydantic import BaseModel, field_serializer

from slides.content import SlideContent
from slides.design.model import Design
from slides.layout.paginate import Pages, paginate
from slides.layout.tree import SlideTree
from slides.render import pages_for
from workers.guard.figures import Support
from workers.sources.evidence import QueryResult
from workers.tools.inspect import as_written


class Written(BaseModel):
    """Holds a tree, or else a preset."""

    tree: SlideTree | None = None
    preset: SlideContent | None = None
    support: Support = Support()
    copy_of: str = ""  # a slide of an earlier deck, for which the tree only keeps a place

    @field_serializer("tree")
    def _as_written(self, tree: SlideTree | None) -> object:
        return tree and as_written(tree)

    @property
    def picture_keys(self) -> list[str]:
        if self.tree:
            return self.tree.picture_keys()
        return [self.preset.picture] if self.preset and self.preset.kind == "picture" else []

    def pages(self, design: Design, pictures: Mapping[str, bytes], language: str, may_continue: bool) -> Pages:
        """Trees that fit, whether or not this one does."""
        if self.tree:
            return paginate(self.tree, design, pictures, language, may_continue)
        assert self.preset is not None
        return pages_for(self.preset, design, may_continue, pictures)


class Manuscript(BaseModel):
    """SCHEMA's result. With no model, it has `slides` in place of `written`."""

    title: str
    footer: str = ""  # if it is not the title
    language: str = "en"
    slides: list[SlideContent] = []
    written: list[Written] = []
    results: list[QueryResult] = []
    pictures: dict[str, str] = {}  # their digests, by key
