"""What every other package may use: errors, wording, metrics, and places on disk."""
