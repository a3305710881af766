"""From a config to a plan of tasks, and from tasks to scores."""
