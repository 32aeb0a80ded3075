"""Exact odds, from the same checks and rules as the roll."""
