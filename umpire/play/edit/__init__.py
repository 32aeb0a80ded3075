"""`set`, `add` and `remove`: the referee puts the record right."""
