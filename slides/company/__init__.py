"""Make a template of any PowerPoint file, from what its layouts hold and where."""
