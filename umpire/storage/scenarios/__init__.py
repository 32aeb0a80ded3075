"""Scenarios and rules, as people write them."""
