"""Markers: placing them, ending them, and what applies to whom."""
