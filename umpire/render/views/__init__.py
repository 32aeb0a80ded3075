"""The panels that show a whole game or its history."""
