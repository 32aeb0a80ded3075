"""Turn sequences: whose go it is, and when a turn is complete."""
