"""The look of figures, and the plots that several sections draw."""
