"""What Deckmate remembers."""
