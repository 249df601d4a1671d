"""Apply operations to the draft."""

import operator
from functools import cache, partial, reduce
from typing import Annotated, Any

from pydantic import Field, create_model

from core.errors import InputError
from core.model.prompts import quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from slides.deck import Deck
from slides.describe.deck import design
from slides.edit import OperationError, edit
from slides.operations.apply_template import ApplyTemplate
from slides.operations.base import Group
from slides.operations.catalog import CONVENTIONS, AnyOperation, operations_in
from slides.operations.import_slides import ImportSlides
from slides.operations.restore_slide import RestoreSlide
from slides.snapshot import Slide
from workers.guard.figures import ShortSupport, Support
from workers.tools.workbench import Change, Failed, Made, Workbench


class Edit(Arguments):
    __doc__ = f"Change the draft. A call's operations apply together or not at all.\n\n{CONVENTIONS}"

    operations: list[AnyOperation] = Field(min_length=1)
    support: Support | None = Field(None, description="for any new numbers")


class _ShortEdit(Edit):
    support: ShortSupport | None = Field(None, description="for any new numbers")


class TakeBack(Arguments):
    """Take back your latest edit or compose call that was applied."""


def edit_tool(bench: Workbench, groups: frozenset[Group] | None = None, is_small: bool = False) -> Tool[Any]:
    """With `groups`, it offers only the operations of those. `is_small` is of the model."""
    return Tool("edit", Edit if groups is None else _narrowed(groups, is_small), partial(_edit, bench))


def take_back_tool(bench: Workbench) -> Tool[TakeBack]:
    def run(_: TakeBack) -> Result:
        if not bench.take_back():
            raise ToolError("There is nothing to take back.")
        return Result("Taken back.")

    return Tool("take_back", TakeBack, run)


@cache
def _narrowed(groups: frozenset[Group], is_small: bool) -> type[Edit]:
    offered: Any = Annotated[reduce(operator.or_, operations_in(groups)), Field(discriminator="op")]
    return create_model(
        "Edit",
        __base__=_ShortEdit if is_small else Edit,
        __doc__=Edit.__doc__,
        operations=(list[offered], Field(min_length=1)),
    )


def _edit(bench: Workbench, call: Edit) -> Result:
    def make(data: bytes) -> Made:
        try:
            done = edit(data, call.operations, bench.shelf, locked=bench.standing.locked, original=bench.original)
        except OperationError as error:
            raise Failed(f"Nothing in this call was applied. {error}", error.operation.op, "refused") from None
        reports = list(dict.fromkeys(filter(None, map(str, done.outcomes))))
        if any(isinstance(operation, ApplyTemplate) for operation in call.operations):
            reports.append(quoted("deck", design(Deck(done.data))))
        return Made(done.data, " ".join(reports))

    names = tuple(operation.op for operation in call.operations)
    lenders = {one.file for one in call.operations if isinstance(one, RestoreSlide | ImportSlides)}
    borrowed = [slide for data in bench.shelf.only(list(lenders)).values() for slide in _slides_in(data)]
    return bench.attempt(Change(make, names, call.support, call.operations, borrowed))


def _slides_in(data: bytes) -> list[Slide]:
    try:
        return Deck(data).slides
    except InputError:
        # The operation says what is wrong with the file.
        return []
