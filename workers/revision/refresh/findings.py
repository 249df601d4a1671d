"""What a refresh comes to, as it goes through the deck."""

from dataclasses import dataclass, field

from core.translation import tr
from core.translation.wording import in_quotes
from slides.snapshot import Chart, Slide
from workers.guard.figures import Statement
from workers.guard.figures.statements import Place
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Source


@dataclass(frozen=True)
class Update:
    """A line of the change list."""

    slide: int  # its number
    label: str
    old: str
    new: str
    address: str
    of: Match | None = field(default=None, compare=False)  # the chart or table that it is in


@dataclass(frozen=True)
class NewChart:
    old: Chart
    new: Chart
    renamed: dict[str, str]  # categories and series whose period has moved on
    match: Match


def part_name(part: str) -> str:
    """What to call a part of a slide in an update's label."""
    names = {"title": tr("title"), "subtitle": tr("subtitle"), "footer": tr("footer"), "notes": tr("notes")}
    return names.get(part) or tr("text")


@dataclass(frozen=True)
class Concern:
    slide: int
    text: str
    about: str = ""  # the words that it quotes, if rewording them would settle it
    is_vague: bool = False  # nothing shows them to be false
    is_disproved: bool = False


@dataclass(frozen=True)
class Unmatched:
    """Something that was left as it was."""

    slide: int
    what: str
    shape: int | None  # a chart or table; or None for a figure in text, which `what` then quotes


@dataclass
class Findings:
    """Edits go by slide id, and what is reported by slide number."""

    texts: dict[tuple[int, Statement], str] = field(default_factory=dict)
    charts: dict[tuple[int, int], NewChart] = field(default_factory=dict)  # by slide and shape
    alts: dict[tuple[int, int], str] = field(default_factory=dict)
    sources: dict[tuple[int, Place, int], Source] = field(default_factory=dict)  # by which figure of its statement
    retraced: set[tuple[int, int]] = field(default_factory=set)  # the charts and tables that their traces refreshed
    updates: list[Update] = field(default_factory=list)
    matches: list[tuple[Slide, Match]] = field(default_factory=list)
    confirmed: int = 0  # figures found in the spreadsheet, changed or not
    unmatched: list[Unmatched] = field(default_factory=list)
    explained: list[Concern] = field(default_factory=list)  # those of the unmatched that come with a reason
    warnings: list[Concern] = field(default_factory=list)
    turned: set[str] = field(default_factory=set)  # lines in which "up" became "down", or the like

    @property
    def has_edits(self) -> bool:
        return bool(self.texts or self.charts)

    def not_matched(self, slide: Slide, what: str, shape: int | None = None, reason: str = "") -> None:
        if reason:
            what = f"{what} ({reason})"
            self.explained.append(Concern(slide.number, what))
        self.unmatched.append(Unmatched(slide.number, what, shape))

    def rewrite(self, slide: Slide, statement: Statement, text: str) -> None:
        if text != statement.text:
            self.texts[slide.id, statement] = text

    def list_value(self, slide: Slide, match: Match, cell: tuple[int, int], text: str) -> None:
        (row, column), old = cell, match.old.cells.get(cell)
        label = match.new.rows[row] + (f", {match.new.columns[column]}" if len(match.old.filled_columns) > 1 else "")
        address = match.new.cells[cell].address
        self.updates.append(Update(slide.number, label, old.text if old else "", text, address, match))

    def list_label(self, slide: Slide, match: Match, was: str, now: str) -> None:
        if was != now:
            shown = in_quotes(now) if now else tr("gone")
            self.updates.append(Update(slide.number, "", in_quotes(was), shown, "", match))

    def withdraw_chart(self, slide: Slide, shape: int, reason: str) -> None:
        """Take back all that was to change in a chart."""
        match = self.charts.pop((slide.id, shape)).match
        self.matches = [(other, one) for other, one in self.matches if one is not match]
        self.sources = {key: one for key, one in self.sources.items() if (key[0], key[1][1]) != (slide.id, shape)}
        self.texts = {key: text for key, text in self.texts.items() if (key[0], key[1].shape) != (slide.id, shape)}
        self.alts.pop((slide.id, shape), None)
        self.updates = [update for update in self.updates if update.of is not match]
        self.not_matched(slide, tr("the chart"), shape, reason[0].lower() + reason[1:].split(". ")[0].rstrip("."))
