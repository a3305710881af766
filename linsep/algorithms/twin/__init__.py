"""Twin support vector machines and their baselines."""
