"""The twin SVMs' planes."""
