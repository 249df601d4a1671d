"""Rewrite notes as people type them into Markdown, line for line."""

import re
from itertools import groupby

_BULLET = re.compile(r"^(\s*)[•◦▪▫●○‣·–—・]\s*(?=\S)")
_LIST_ITEM = re.compile(r"\s*([-*+]|\d{1,3}[.)])\s")
_MARKDOWN_HEADING = re.compile(r"^ {0,3}(#{1,6}\s|={3,}\s*$)", re.MULTILINE)
_SPEAKER_NOTE = re.compile(r"(?:(?:speaker|presenter) notes?|notes)\s*[:：]\s*(?=\S)", re.IGNORECASE)
_QUOTE_MARKS = re.compile(r"^>+(?: |$)")
_LONGEST_HEADING, _LINE_OF_PROSE = 70, 40


def as_markdown(text: str) -> str:
    lines = [_BULLET.sub(r"\1- ", line.rstrip()) for line in text.replace("\xa0", " ").split("\n")]
    if _MARKDOWN_HEADING.search(text):
        return "\n".join(lines)
    margin = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    lines = [line[margin:] for line in lines]
    headings = [index for index in range(len(lines)) if _is_heading(lines, index)]
    for index in headings:
        lines[index] = "## " + lines[index].strip("*_:： ")
    first, second = ([index for index, line in enumerate(lines) if line] + [0, 0])[:2]
    if len(headings) > 1 and first == headings[0] and not _LIST_ITEM.match(lines[second]):
        # A first heading with at most one short line under it is the title.
        under = [line for line in lines[first + 1 : headings[1]] if line]
        if len(under) <= 1 and len("".join(under)) <= _LONGEST_HEADING:
            lines[first] = lines[first][1:]
    return "\n".join(lines)


def unquoted(text: str) -> str:
    """Without the marks down the side of a quoted message. Before a few words or figures, they may mean "more than"."""
    lines: list[str] = []
    for is_marked, group in groupby(text.split("\n"), lambda line: bool(_QUOTE_MARKS.match(line))):
        run = list(group)
        bare = [_QUOTE_MARKS.sub("", line) for line in run]
        is_a_quotation = (
            is_marked and len(run) > 1 and any(line[:1].isalpha() and len(line) >= _LINE_OF_PROSE for line in bare)
        )
        lines += bare if is_a_quotation else run
    return "\n".join(lines)


def speaker_note(text: str) -> str | None:
    """What follows "Notes:", if the text starts with it."""
    label = _SPEAKER_NOTE.match(text)
    return text[label.end() :] if label else None


def is_list_item(line: str) -> bool:
    return bool(_LIST_ITEM.match(line) or _BULLET.match(line))


def _is_heading(lines: list[str], index: int) -> bool:
    line = lines[index]
    following = next((other for other in lines[index + 1 : index + 4] if other), None)
    if not line or following is None or len(line) > _LONGEST_HEADING or line[0].isspace() or speaker_note(line):
        return False
    if _LIST_ITEM.match(line) or "|" in line or line[-1] in ".,;。，；" or not any(map(str.isalpha, line)):
        return False
    if line.endswith((":", "：")) or re.fullmatch(r"(\*{1,2})[^*]+\1", line):
        return True
    previous = lines[index - 1] if index else ""
    if _LIST_ITEM.match(previous):
        return bool(_LIST_ITEM.match(following))
    return not previous and not (following[0].islower() and len(line) > 45)
