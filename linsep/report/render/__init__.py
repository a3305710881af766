"""One module for each format that a page or a table is written in."""
