"""The PowerPoint engine: bytes in, bytes out. All raw XML lives here."""
