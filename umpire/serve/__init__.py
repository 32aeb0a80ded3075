"""The players' pages, served to their phones. Nothing here changes a game."""
