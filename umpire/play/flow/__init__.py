"""The clock, and all that follows as it moves: turns, upkeep and endings."""
