"""The panels of an expedition."""
