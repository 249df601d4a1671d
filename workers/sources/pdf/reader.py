"""Read a PDF into sections."""

import re
from collections import Counter

from core.errors import InputError
from core.text import slides_named
from workers.sources.caption_labels import LABEL
from workers.sources.composer import Composer, Store
from workers.sources.material import Material
from workers.sources.pdf.blocks import Block, blocks_of
from workers.sources.pdf.extract import Page, pages_of
from workers.sources.pdf.layout import columns_of, without_furniture
from workers.sources.pdf.pieces import Piece, lines_of
from workers.sources.prose import SOFT_HYPHEN, ends_a_sentence, joined

_UNREADABLE = re.compile("[\x00-\x08\ufffd\ue000-\uf8ff]")
_CONTENTS = re.compile(r"(table of )?contents|inhalt(sverzeichnis)?|目[录次]", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? ")
_LONGEST_HEADING_BYTES = 130
_CAPTION_OPENING = 30  # letters: a list of figures breaks its lines elsewhere
_DEEPEST_INDENT = 90  # points: any further is another column
_FULL_SECTION = 6  # points, after which a new page starts a new section, so that origins stay exact


def read_pdf(data: bytes, name: str, store: Store) -> Material:
    extracted = pages_of(data)
    pages = [_legible(page.pieces) for page in extracted]
    if not any(pages):
        raise InputError("It has no text that I can read, so it is probably a scan. Attach the original, or run OCR.")
    sizes: Counter[float] = Counter()
    for piece in (piece for page in pages for piece in page):
        sizes[piece.size] += round(len(piece.text) * piece.size)
    body_size = sizes.most_common(1)[0][0]
    blocks = [
        block
        for number, lines in enumerate(without_furniture(list(map(lines_of, pages)), body_size), 1)
        for column in columns_of(lines)
        for block in blocks_of(column, number)
    ]
    composer = Composer(name, store)
    _compose(_rejoined(blocks), extracted, body_size, composer)
    scans = [number for number, page in enumerate(pages, 1) if not page and extracted[number - 1].drawn]
    return composer.material([_about_scans(scans, name)] if scans else [])


def _legible(pieces: list[Piece]) -> list[Piece]:
    """Nothing, if the page's fonts don't say which letters their shapes are."""
    text = "".join(piece.text for piece in pieces)
    return [] if len(_UNREADABLE.findall(text)) > len(text) / 4 else pieces


def _about_scans(pages: list[int], name: str) -> str:
    which = slides_named(pages).replace("Slide", "page")
    which = which if len(which) < 60 else f"{len(pages)} pages"
    return f"I found no text on {which} of {name}. I can't read scans or pictures of text."


def _rejoined(blocks: list[Block]) -> list[Block]:
    """Mend paragraphs and tables that the end of a column or page has cut."""
    whole: list[Block] = []
    for block in (block for block in blocks if not _CONTENTS.fullmatch(block.text)):
        # Footnotes and captions may stand between the halves.
        last = next((b for b in whole[:-5:-1] if b.size >= block.size * 0.88 and not LABEL.match(b.text)), None)
        if last and block.rows and last is whole[-1] and last.rows[:1] == block.rows[:1]:
            last.rows += block.rows[1:]
        elif last and last.text and _runs_on(last, block):
            last.text = joined(last.text, block.text)
        else:
            whole.append(block)
    return whole


def _runs_on(last: Block, block: Block) -> bool:
    if block.is_item or not block.text or last.bold != block.bold or abs(last.size - block.size) > block.size * 0.05:
        return False
    if LABEL.match(block.text):
        return False
    cut = last.text.endswith(SOFT_HYPHEN) or (len(last.text) > 50 and not ends_a_sentence(last.text))
    return cut and (block.text[0].islower() or (block.page > last.page and not last.is_item and not block.bold))


def _compose(blocks: list[Block], pages: list[Page], body_size: float, composer: Composer) -> None:
    depths = _heading_depths(blocks, body_size)
    first_page, caption, indents = 0, "", list[float]()
    figures = _figures(pages)
    for index, block in enumerate(blocks):
        composer.place = f"page {block.page}"
        section, following = composer.current, blocks[index + 1 : index + 2]
        place, label = next((place for place in figures if _stands_at(block, *place)), None), LABEL.match(block.text)
        if not place and label and (label["table"] or label["either"]) and following and following[0].rows:
            caption = block.text
            continue
        if place:
            _add_figure(composer, figures.pop(place), block.text)
        elif index in depths:
            composer.heading(block.text, depths[index])
        elif block.rows:
            composer.table(block.rows, caption)
        elif block.size < body_size * 0.82:
            composer.note(block.text)
        else:
            if len(section.points) >= _FULL_SECTION and block.page > first_page:
                composer.carry_on()
            if block.is_item:
                indents = [*(left for left in indents if 3 < block.left - left < _DEEPEST_INDENT), block.left]
                composer.item(block.text, len(indents) - 1)
            else:
                composer.paragraph(block.text)
        caption, indents = "", indents if block.is_item and index not in depths else []
        if composer.current is not section or not first_page:
            first_page = block.page
        elif block.page > first_page:
            section.origin = f"{composer.name}, pages {first_page}–{block.page}"
    # Those whose captions were taken for part of something else.
    for (number, start), png in figures.items():
        composer.place = f"page {number}"
        _add_figure(composer, png, start)


def _figures(pages: list[Page]) -> dict[tuple[int, str], bytes | None]:
    """By page and caption. A caption with no figure, which another page has with one, is an entry in a list."""
    figures = {(number, start): png for number, page in enumerate(pages, 1) for start, png in page.figures}
    openings = {place: re.sub(r"\W", "", place[1].lower())[:_CAPTION_OPENING] for place in figures}
    taken = {openings[place] for place, png in figures.items() if png}
    return {place: png for place, png in figures.items() if png or openings[place] not in taken}


def _add_figure(composer: Composer, png: bytes | None, caption: str) -> None:
    before = composer.current.picture
    composer.picture(png or b"", "", caption)
    if png and composer.current.picture is before:
        # The picture was passed over, as a repeat is.
        composer.paragraph(caption)


def _stands_at(block: Block, page: int, caption: str) -> bool:
    return block.page == page and block.text.replace(" ", "").startswith(re.sub(f"[ {SOFT_HYPHEN}]", "", caption))


def _heading_depths(blocks: list[Block], body_size: float) -> dict[int, int]:
    """Short lines that are larger than the body, or bold. Larger ones, and shorter numbers, rank higher."""
    looks = {}
    bold_is_rare = sum(len(block.text) * (1 if block.bold else -1) for block in blocks) < 0
    for index, block in enumerate(blocks):
        text, larger = block.text, block.size >= body_size * 1.15
        short = len(text.encode()) <= _LONGEST_HEADING_BYTES * (1.5 if larger else 0.7)
        wordy = sum(map(str.isalpha, text)) >= 2 and not text.endswith((".", ",", ";", "。")) and not LABEL.match(text)
        number = _SECTION_NUMBER.match(text)
        bold = bold_is_rare and block.bold and block.size >= body_size * 0.95 and bool(number or not block.is_item)
        if short and wordy and (larger or bold) and index + 1 < len(blocks):
            looks[index] = (-round(block.size), number[1].count(".") if number else 0)
    _drop_bylines(looks, blocks)
    ranks = sorted(set(looks.values()))
    # Only a heading that opens the document, and has no equal, is its title.
    top = [index for index, look in looks.items() if look == ranks[0]]
    first = 1 if len(top) == 1 and top[0] < 3 else 2
    return {index: min(first + ranks.index(look), 6) for index, look in looks.items()}


def _drop_bylines(looks: dict[int, tuple[int, int]], blocks: list[Block]) -> None:
    """Large lines under the title that have no text of their own are its subtitle and authors."""
    if not looks or min(looks, key=looks.__getitem__) != 0:
        return
    for index in range(1, len(blocks) - 1):
        block, following = blocks[index : index + 2]
        if block.page > blocks[0].page or len(block.text) > _LONGEST_HEADING_BYTES or _SECTION_NUMBER.match(block.text):
            return
        if looks.get(index) != looks[0] and (index + 1 in looks or following.page > block.page):
            looks.pop(index, None)
