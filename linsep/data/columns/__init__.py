"""What each column is: the label, a number, a category, or no feature at all."""
