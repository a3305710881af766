"""The folder of a run: its format, and writing it safely."""
