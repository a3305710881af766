"""Studies and speed benchmarks that are scripts, not configs."""
