"""A run as the start of a paper: its text, its references, and the folder that holds them."""
