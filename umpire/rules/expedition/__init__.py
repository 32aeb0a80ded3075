"""The rules of an expedition."""
