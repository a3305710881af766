"""scikit-learn estimators, one method a file."""
