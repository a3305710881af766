"""Arrays in; arrays and a stopping certificate out."""
