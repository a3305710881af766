"""Parts of a run's page. Each has an `add`, which adds nothing where it does not apply."""
