"""Data sets: finding, reading, preparing and disturbing them."""
