"""What is done to rows before a method sees them: imputing, scaling and noise."""
