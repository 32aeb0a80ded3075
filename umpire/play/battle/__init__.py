"""What units do: fire, melee and movement, and what hits do to them."""
