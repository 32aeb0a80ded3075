"""A game as it is shown. Nothing here changes one."""
