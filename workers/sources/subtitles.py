"""Read a meeting's transcript, in WebVTT or SubRip, as who said what."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workers.sources.composer import Composer
from workers.sources.material import Material
from workers.sources.prose import ends_a_sentence, joined, one_line, sentences

_TIME = r"(?:([0-9]{1,3}):)?([0-9]{1,2}):([0-9]{1,2})(?:[.,][0-9]{1,7})?"
_TIMING = re.compile(rf" *{_TIME} *--> *{_TIME}")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,60})? ([^<>]{1,100})>")
_TAG = re.compile(r"</?(?:[biucv]|lang|font|ruby|rt)(?:[ .][^<>]{0,200})?>|<[0-9:.]{5,14}>|\{\\[^{}]{1,40}\}")
# Zoom writes a speaker's name before a colon, and other programs in brackets.
_BEFORE_A_COLON = r"([^\W\d][^:：.,!?\[\]()]{0,40}(?:\([^()]{1,80}\))?)(?:: |：)"
_IN_BRACKETS = r"[\[(]([^\[\]()]{1,40})[\])]:? (?=\S)"
_NAMED = re.compile(f"(?:>> ?|- )?(?:{_BEFORE_A_COLON}|{_IN_BRACKETS})")
_MOST_WORDS_IN_A_NAME = 4
_SECTION_MINUTES = 5
# Speech is often written with no full stops, and then only a silence shows where a sentence ends.
_PAUSE_SECONDS = 3
_LONGEST_POINT = 280


@dataclass
class _Turn:
    start: int  # in seconds
    end: int
    speaker: str
    words: str

    @property
    def minute(self) -> int:
        return self.start // 60


def is_transcript(text: str) -> bool:
    opening = [line for line in text[:2000].split("\n") if line.strip()][:2]
    return text.lstrip().startswith("WEBVTT") or any(map(_TIMING.match, opening))


def read_transcript(text: str, name: str) -> Material:
    composer, section_start = Composer(name), -_SECTION_MINUTES
    for turn in _turns(text):
        if turn.minute >= section_start + _SECTION_MINUTES:
            composer.place, section_start = f"minute {turn.minute}", turn.minute
            composer.heading("", 0)
        for piece in _pieces(turn.words):
            composer.item(f"{turn.speaker}: {piece}" if turn.speaker else piece)
    return composer.material()


def _turns(text: str) -> list[_Turn]:
    """What each person said without a break, cut where a section would end."""
    turns: list[_Turn] = []
    for line in _lines(text):
        last = turns[-1] if turns else None
        # Words with no name are nobody's, unless they finish a sentence.
        speaker = line.speaker or (last.speaker if last and not ends_a_sentence(last.words) else "")
        if last and speaker == last.speaker and _carries_on(last, line):
            last.words, last.end = joined(last.words, line.words), line.end
        else:
            turns.append(replace(line, speaker=speaker))
    return turns


def _carries_on(turn: _Turn, line: _Turn) -> bool:
    return line.start - turn.end < _PAUSE_SECONDS and line.minute < turn.minute + _SECTION_MINUTES


def _lines(text: str) -> Iterator[_Turn]:
    """Each line of each cue, but for those that rolling captions repeat."""
    previous = ("", "")
    for start, end, lines in _cues(text):
        speaker = ""
        for index, line in enumerate(lines):
            named, words = _speaker_and_words(line, opens_cue=index == 0)
            speaker = named or speaker
            if words and (speaker, words) != previous:
                previous = speaker, words
                yield _Turn(start, end, speaker, words)


def _speaker_and_words(line: str, opens_cue: bool) -> tuple[str, str]:
    words = one_line(html.unescape(_TAG.sub("", line)))
    if voice := _VOICE.search(line):
        return html.unescape(voice[1]).strip(), words
    typed = _NAMED.match(words) if opens_cue or words.startswith(("- ", ">>")) else None
    name = (typed[1] or typed[2]) if typed else ""
    if typed and len(name.partition("(")[0].split()) <= _MOST_WORDS_IN_A_NAME and not name.islower():
        return name, words[typed.end() :]
    return "", words


def _cues(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each cue's start, end and lines. A cue runs from its timing to an empty line."""
    start = end = 0
    lines: list[str] | None = None
    for line in [*text.split("\n"), ""]:
        timing = _TIMING.match(line)
        if lines is not None and (timing or not line):
            # With no empty line between cues, the next one's number ends this one.
            yield start, end, lines[:-1] if timing and lines and lines[-1].strip().isdigit() else lines
            lines = None
        if timing:
            start, end, lines = _seconds(*timing.group(1, 2, 3)), _seconds(*timing.group(4, 5, 6)), []
        elif lines is not None:
            lines.append(line)


def _seconds(hours: str | None, minutes: str, seconds: str) -> int:
    return 3600 * int(hours or 0) + 60 * int(minutes) + int(seconds)


def _pieces(words: str) -> list[str]:
    """A long turn as runs of whole sentences."""
    pieces: list[str] = []
    for sentence in sentences(words):
        if pieces and len(pieces[-1]) + len(sentence) < _LONGEST_POINT:
            pieces[-1] = joined(pieces[-1], sentence)
        else:
            # Automatic captions have no full stops.
            pieces += re.findall(rf".{{1,{_LONGEST_POINT}}}(?: |$)|.{{{_LONGEST_POINT}}}", sentence)
    return pieces
