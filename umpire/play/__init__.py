"""The referee's verbs and the game they act on. The rule sets meet here."""
