"""Commands for those who work on Deckmate. They are not installed."""
