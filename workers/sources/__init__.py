"""Reading the user's material."""
