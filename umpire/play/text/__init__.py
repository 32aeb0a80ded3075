"""From a referee's words to the things that they name."""
