"""Finding noisy rows, and restoring them."""
