"""One module for each rule: its settings, its state and its functions."""
