"""The game as it is saved, and what a verb is handed to change it."""
