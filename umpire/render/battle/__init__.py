"""The panels of a battle."""
