"""Tables from the files that referees already have."""
