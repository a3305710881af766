"""From a checked config to tasks: methods, grids, plug-ins and cache keys."""
