"""How much a source may hold. Each limit is above what people bring, and is checked before the slow work."""

MAX_TEXT_MB = 5
MAX_PAGES = 1000
MAX_SLIDES = 500
MAX_ROWS = 250_000
MAX_CELLS = 5_000_000
MAX_SHEETS = 100
MAX_UNZIPPED_MB = 500
MAX_DOCUMENT_XML_MB = 30

# What is kept, as opposed to what is read: material is stored as one JSON value.
MAX_PICTURES = 30  # from each file
MAX_CHARACTERS = 4_000_000
MAX_SECTIONS = 5000
