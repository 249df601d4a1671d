"""The front doors: Slack and the terminal."""
