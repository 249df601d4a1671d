"""Erase what is stored about a person, a channel, a period or a workspace, for good."""
