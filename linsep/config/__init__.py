"""Reading and checking the YAML config."""
