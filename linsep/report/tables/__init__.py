"""Tables of scores, for the page, the terminal and notebooks."""
