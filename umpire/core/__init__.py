"""Dice, odds, time, grids, names and errors. Nothing here knows a rule set."""
