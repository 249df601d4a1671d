"""Read Markdown, plain text or a Slack message into sections."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from core.filenames import SLACK_THREAD
from slides.content import Point
from slides.draw.markup import Span
from workers.sources.emphasis import Emphasis
from workers.sources.left_out import COMMENTS, LINKED_PICTURES, STRUCK_TEXT, remarks_on
from workers.sources.marks import Marks
from workers.sources.material import MESSAGE, Material, Section, SourceTable
from workers.sources.pasted import lift_tables
from workers.sources.plain_text import as_markdown, speaker_note, unquoted
from workers.sources.prose import ends_a_sentence, joined, sentences

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
# Other text shares only the blocks that people type without knowing Markdown. Its lines stay as they are.
_TYPED = MarkdownIt("zero", {"maxNesting": 100}).enable(["heading", "lheading", "list", "table", "fence", "hr"])
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")
_WRAPPED_LINE, _WIDEST_WRAPPED_LINE = 55, 120


def read_text(text: str, name: str) -> Material:
    """The name says whether it is Markdown, from Slack, or plain."""
    is_markdown, in_slack, comments = name.lower().endswith(MARKDOWN_SUFFIXES), name in (MESSAGE, SLACK_THREAD), False
    if is_markdown:
        # Blank lines stand in for what is left out, so that line numbers stay true.
        text, comments = _without_comments(_FRONT_MATTER.sub(_title_of, text))
    if in_slack:
        text = _with_fences_apart(text)
    text, pasted = lift_tables(text if is_markdown else unquoted(text))
    text = as_markdown(text)
    reader = _Reader(name, text.split("\n"), pasted, is_markdown, in_slack)
    for node in SyntaxTreeNode((_MARKDOWN if is_markdown else _TYPED).parse(text)).children:
        reader.block(node, level=0)
    left_out = {
        LINKED_PICTURES: reader.marks.saw_picture,
        STRUCK_TEXT: reader.marks.saw_struck,
        COMMENTS: comments,
    }
    remarks = remarks_on(name, left_out)
    return Material(sections=[section for section in reader.sections if section.text], remarks=remarks)


def _title_of(front_matter: re.Match[str]) -> str:
    title = re.search(r"^title:(.*)$", front_matter[0], re.MULTILINE)
    has_own = re.search(r"^# ", front_matter.string, re.MULTILINE)
    heading = "# " + title[1].strip(" \"'") if title and not has_own else ""
    return heading + "\n" * front_matter[0].count("\n")


def _without_comments(text: str) -> tuple[str, bool]:
    """The text, and whether it had any."""
    kept, *rest = text.split("<!--")
    parts = [part.partition("-->") for part in rest]
    kept += "".join("\n" * inside.count("\n") + after if end else f"<!--{inside}" for inside, end, after in parts)
    return kept, any(end for _, end, _ in parts)


def _with_fences_apart(text: str) -> str:
    """Slack lets code share a line with the marks around it."""
    parts = text.split("```")
    for index in range(1, len(parts) - 1, 2):
        code = parts[index].strip("\n")
        parts[index] = f"\n```\n{code}\n```\n" if "\n" in parts[index] else f"`{code}`"
    unclosed = "```" + parts.pop() if len(parts) % 2 == 0 else ""
    return "".join(parts) + unclosed


class _Reader:
    def __init__(
        self, name: str, lines: list[str], pasted: dict[int, list[list[str]]], is_markdown: bool, in_slack: bool
    ) -> None:
        self._name, self._lines, self._pasted = name, lines, pasted
        self._is_markdown, self._in_slack = is_markdown, in_slack
        self._last_numbers: dict[int, int] = {}  # by level
        self.sections = [Section(origin=name)]
        self.marks = Marks()

    def block(self, node: SyntaxTreeNode, level: int, in_list: bool = False) -> None:
        match node.type:
            case "heading" if self._is_a_count(node):
                self._paragraph(node, level, in_list, prefix="# ")
            case "heading":
                self._begin(node, "", int(node.tag[1]))
                self.sections[-1].heading = _words(self._spans(node))
            case "bullet_list" | "ordered_list":
                for item, number in zip(node.children, self._numbers(node, level), strict=True):
                    self._item(item, level, number)
            case "table":
                self._table(node, self._rows(node))
            case "hr" if node.map and node.map[0] in self._pasted:
                self._table(node, self._pasted[node.map[0]])
            case "paragraph":
                self._paragraph(node, level, in_list)
            case "fence":
                lines = [*([node.info] if " " in node.info.strip() else []), *node.content.split("\n")]
                self.sections[-1].points += [Point(text=line) for line in lines if line.strip()]
            case _:
                for child in node.children:
                    self.block(child, level, in_list)

    def _is_a_count(self, heading: SyntaxTreeNode) -> bool:
        """Outside Markdown, "# " before small letters and a figure stands for "number"."""
        words = heading.children[0].content
        return not self._is_markdown and heading.markup == "#" and words[:1].islower() and any(map(str.isdigit, words))

    def _begin(self, node: SyntaxTreeNode, heading: str, depth: int) -> None:
        line = node.map[0] + 1 if node.map else 1
        self.sections.append(Section(heading=heading, depth=depth, origin=f"{self._name}, line {line}"))

    def _numbers(self, items: SyntaxTreeNode, level: int) -> list[int | None]:
        """Each item's number, if they count. Numbers that don't, such as days or years, are part of the words."""
        if items.type != "ordered_list":
            return [None] * len(items.children)
        typed = [int(item.info) for item in items.children]
        if set(typed) == {1} and self._is_markdown:
            typed = list(range(1, len(typed) + 1))
        carries_on = typed[0] in (1, self._last_numbers.get(level, 0) + 1)
        if not all(b == a + 1 for a, b in pairwise(typed)) or not (carries_on or (len(typed) > 1 and typed[0] < 100)):
            return [None] * len(typed)
        self._last_numbers[level] = typed[-1]
        return list(typed)

    def _item(self, item: SyntaxTreeNode, level: int, number: int | None) -> None:
        prefix, children = "" if number else self._marker(item), list(item.children)
        # In "- 15. März" Markdown sees a second list.
        while children and children[0].type.endswith("_list") and _line_of(children[0]) == _line_of(item):
            item, *siblings = children[0].children
            prefix += f"{item.info}{item.markup} "
            children[:1] = [*item.children, *siblings]
        if children and children[0].type == "paragraph":
            self._paragraph(children.pop(0), level, in_list=True, prefix=prefix, number=number)
        elif prefix:
            self.sections[-1].points.append(Point(text=prefix.strip(), level=level))
        for child in children:
            if child.type == "list_item":
                self._item(child, level + 1, None)
            else:
                self.block(child, level + child.type.endswith("_list"), in_list=True)

    def _marker(self, item: SyntaxTreeNode) -> str:
        """What must stay of an item's marker: a number, or a plus that may be a sign."""
        is_meant = item.info or (item.markup == "+" and not self._is_markdown)
        return f"{item.info}{item.markup} " if is_meant else ""

    def _paragraph(
        self, node: SyntaxTreeNode, level: int, in_list: bool, prefix: str = "", number: int | None = None
    ) -> None:
        spans = [Span(prefix), *self._spans(node)]
        lines = [line.strip() for line in "".join(span.text for span in spans).split("\n")]
        for index, line in enumerate(lines):
            if (note := speaker_note(line)) is not None:
                self._note(" ".join([note, *lines[index + 1 :]]))
                del lines[index:]
                break
        emphasis = Emphasis(spans)
        of_the_item = self._lines_of_item(node) if in_list else 0
        self._point(" ".join(lines[:of_the_item]), emphasis, level, number)
        for thought in _unwrapped(lines[of_the_item:], self._is_markdown):
            for sentence in sentences(thought):
                self._point(sentence, emphasis, 0 if in_list else level)

    def _lines_of_item(self, paragraph: SyntaxTreeNode) -> int:
        """Markdown gives an item any line that follows it. One at the margin is its own, unless the item wrapped."""
        lines = self._lines[slice(*paragraph.map or (0, 0))]
        for count, (previous, line) in enumerate(pairwise(lines), 1):
            if not line.startswith((" ", "\t", ">")) and not _may_be_wrapped(previous):
                return count
        return len(lines)

    def _point(self, thought: str, emphasis: Emphasis, level: int, number: int | None = None) -> None:
        if text := " ".join(thought.split()).removeprefix("[ ] "):
            self.sections[-1].points.append(Point(text=text, level=level, number=number, markup=emphasis.markup(text)))

    def _rows(self, table: SyntaxTreeNode) -> list[list[str]]:
        rows = []
        for row in (row for part in table.children for row in part.children):
            cells = [_words(self._spans(cell)).replace("<br>", " ") for cell in row.children]
            # Markdown drops the cells that have no heading.
            typed = re.split(r"(?<!\\)\|", self._lines[_line_of(row)].strip(" >").removeprefix("|"))
            rows.append(cells + typed[len(cells) :])
        return rows

    def _table(self, node: SyntaxTreeNode, rows: list[list[str]]) -> None:
        if (section := self.sections[-1]).table:
            self._begin(node, section.heading, section.depth)
        header, *body = ([" ".join(cell.split()) for cell in row] for row in rows)
        self.sections[-1].table = SourceTable.of([header, *(row for row in body if any(row))])

    def _spans(self, node: SyntaxTreeNode) -> list[Span]:
        """Of a heading, paragraph or cell. The addresses of its links go in the notes."""
        inline = node.children[0]
        marks = self.marks.markdown(inline) if self._is_markdown else self.marks.typed(inline.content, self._in_slack)
        spans = [span for span in marks if span.text]
        for address, linked in groupby(spans, key=lambda span: span.link):
            words = _words(list(linked))
            if address and address != words:
                self._note(f"{words}: {address}")
        return spans

    def _note(self, text: str) -> None:
        self.sections[-1].notes = f"{self.sections[-1].notes}\n{text}".strip()


def _words(spans: list[Span]) -> str:
    return " ".join("".join(span.text for span in spans).split())


def _line_of(node: SyntaxTreeNode) -> int:
    return node.map[0] if node.map else 0


def _may_be_wrapped(line: str) -> bool:
    return len(line) >= _WRAPPED_LINE and not line.endswith((".", "!", "?", "。"))


def _unwrapped(lines: list[str], is_markdown: bool) -> Iterator[str]:
    """Join the lines of wrapped prose, but not lines that each hold a thought."""
    runs: list[list[str]] = []
    for previous, line in pairwise(["", *lines]):
        if _may_be_wrapped(previous):
            runs[-1].append(line)
        else:
            runs.append([line])
    for run in runs:
        # Jotted lines can be long too, but they don't add up to a sentence.
        is_whole = ends_a_sentence(run[-1]) or run[-1].endswith(":")
        is_narrow = is_markdown or max(map(len, run)) <= _WIDEST_WRAPPED_LINE
        yield from [reduce(joined, run)] if is_whole and is_narrow else run
