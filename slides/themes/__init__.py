"""Built-in templates, made from definitions."""
