"""Methods with one separating plane."""
