"""What the twin and one-plane methods are built from."""
