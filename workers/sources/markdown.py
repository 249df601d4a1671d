"""Read Markdown or plain text into sections."""

import re

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from slides.content import Point
from workers.sources.material import Material, Section, SourceTable
from workers.sources.pasted import lift_tables
from workers.sources.plain_text import as_markdown, speaker_note
from workers.sources.prose import joined, sentences

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_WRAPPED_LINE = 55


def read_markdown(text: str, name: str) -> Material:
    # Blank lines stand in for what is left out, so that line numbers stay true.
    text = _FRONT_MATTER.sub(_title_of, text)
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text, pasted = lift_tables(text)
    reader = _Reader(name, pasted)
    for node in SyntaxTreeNode(_PARSER.parse(as_markdown(text))).children:
        reader.block(node, level=0)
    remarks = [f"I left out the pictures that {name} links to."] if reader.saw_picture else []
    return Material(sections=[section for section in reader.sections if section.text], remarks=remarks)


def _title_of(front_matter: re.Match[str]) -> str:
    title = re.search(r"^title:\s*[\"']?(.+?)[\"']?$", front_matter[0], re.MULTILINE)
    has_own = re.search(r"^# ", front_matter.string, re.MULTILINE)
    return (f"# {title[1]}" if title and not has_own else "") + "\n" * front_matter[0].count("\n")


class _Reader:
    def __init__(self, name: str, pasted: dict[int, list[list[str]]]) -> None:
        self._name, self._pasted = name, pasted
        self.sections = [Section(origin=name)]
        self.saw_picture = False

    def block(self, node: SyntaxTreeNode, level: int, in_list: bool = False) -> None:
        match node.type:
            case "heading":
                self._begin(node, "", int(node.tag[1]))
                self.sections[-1].heading = " ".join(self._inline(node).split())
            case "bullet_list" | "ordered_list":
                for child in (child for item in node.children for child in item.children):
                    self.block(child, level + child.type.endswith("_list"), in_list=True)
            case "table":
                rows = (row.children for part in node.children for row in part.children)
                self._table(node, [[self._inline(cell).replace("<br>", " ") for cell in row] for row in rows])
            case "hr" if node.map and node.map[0] in self._pasted:
                self._table(node, self._pasted[node.map[0]])
            case "paragraph":
                self._paragraph(self._inline(node), level, in_list)
            case "fence":
                self.sections[-1].points += [Point(text=line) for line in node.content.split("\n") if line.strip()]
            case _:
                for child in node.children:
                    self.block(child, level, in_list)

    def _begin(self, node: SyntaxTreeNode, heading: str, depth: int) -> None:
        line = node.map[0] + 1 if node.map else 1
        self.sections.append(Section(heading=heading, depth=depth, origin=f"{self._name}, line {line}"))

    def _paragraph(self, text: str, level: int, in_list: bool) -> None:
        lines = text.split("\n")
        for index, line in enumerate(lines):
            if (note := speaker_note(line)) is not None:
                self._note(" ".join([note, *lines[index + 1 :]]))
                del lines[index:]
                break
        thoughts = [" ".join(lines)] if in_list else [s for thought in _unwrapped(lines) for s in sentences(thought)]
        for thought in filter(None, (" ".join(thought.split()) for thought in thoughts)):
            self.sections[-1].points.append(Point(text=re.sub(r"^\[ \] ", "", thought), level=level))

    def _table(self, node: SyntaxTreeNode, rows: list[list[str]]) -> None:
        if (section := self.sections[-1]).table:
            self._begin(node, section.heading, section.depth)
        header, *body = ([" ".join(cell.split()) for cell in row] for row in rows)
        self.sections[-1].table = SourceTable.of([header, *(row for row in body if any(row))])

    def _inline(self, node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak"):
            return "\n"
        if node.type in ("image", "s"):
            # Struck-out words would come back to life as plain text.
            self.saw_picture |= node.type == "image"
            return ""
        text = "".join(map(self._inline, node.children)) if node.children else node.content
        if node.type == "link" and node.attrs["href"] != text:
            self._note(f"{text}: {node.attrs['href']}")
        return text

    def _note(self, text: str) -> None:
        self.sections[-1].notes = f"{self.sections[-1].notes}\n{text}".strip()


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of wrapped prose, but not lines that each hold a thought."""
    thoughts: list[str] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        if len(previous) >= _WRAPPED_LINE and not previous.endswith((".", "!", "?", "。")):
            thoughts[-1] = joined(thoughts[-1], line)
        else:
            thoughts.append(line)
    return thoughts
