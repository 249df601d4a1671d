"""Read spreadsheets: a file's cells as grids, the tables in a grid, and summaries of those too long to show."""
