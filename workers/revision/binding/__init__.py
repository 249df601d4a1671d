"""Bind steps to the deck: find what each one names, and work out its changes. What isn't there gets a question."""

from collections.abc import Sequence

from workers.revision.binding import objects, text
from workers.revision.binding.data import DataEdits
from workers.revision.binding.finding import slides_of
from workers.revision.binding.lengths import cutting
from workers.revision.binding.whole_slides import Rearrangement
from workers.revision.contract import Change, Locking, Unclear
from workers.revision.scene import Scene
from workers.revision.selection import operations_for
from workers.revision.vocabulary import (
    AddSlide,
    Adjust,
    Edit,
    Place,
    Replace,
    Reword,
    SetValue,
    Style,
    Text,
    Theme,
    Whole,
)


def bind(steps: Sequence[Edit], scene: Scene) -> list[Change]:
    """All of the steps or, by raising Unclear, none."""
    changes: list[Change] = []
    data, order = DataEdits(scene), Rearrangement(scene)
    for step in steps:
        if getattr(step, "slides", "").startswith("future") and step.do not in ("style", "background"):
            raise Unclear("For future slides I can keep a text style or a background. Which slides should change now?")
        match step:
            case Style():
                changes.append(text.style(step, scene))
            case Reword():
                changes.append(text.reword(step, scene))
            case Replace():
                changes += [] if data.replace(step) else [text.replace(step, scene)]
            case SetValue():
                data.set_value(step)
            case Text(
                do="chart_type" | "chart_title" | "sort" | "add_row" | "delete_row" | "add_column" | "delete_column"
            ):
                data.change(step)
            case Text(do="background" | "add_picture" | "add_shape"):
                changes.append(objects.add(step, scene))
            case Text(do="cut_to"):
                changes.append(cutting(step.text, scene))
            case Whole(do="lock" | "unlock"):
                changes.append(Locking(slides=slides_of(step.slides, scene), locked=step.do == "lock"))
            case Whole() | Place() | AddSlide() | Text(do="layout"):
                changes.append(order.change(step))
            case Text():
                changes += text.dictate(step, scene)
            case Adjust():
                changes += objects.adjust(step, scene)
            case Theme():
                changes.append(objects.theme(step))
    changes += data.changes()
    for change in changes:
        operations_for(change, scene.deck)
    return changes
