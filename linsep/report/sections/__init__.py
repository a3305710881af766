"""Parts of a run's page. Each has `add(page, run)`, which adds nothing where it does not apply."""
