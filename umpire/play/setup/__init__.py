"""From a scenario to a game that is ready to begin."""
