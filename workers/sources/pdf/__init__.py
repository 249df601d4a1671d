"""Read a PDF: words from PDFium, then lines and columns, then paragraphs, headings and tables."""
