"""Decide what goes where on each slide. Nothing here writes to a file."""
