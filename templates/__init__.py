"""The looks that a deck can have."""
