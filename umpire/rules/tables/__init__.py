"""A club's own tables: their rows, their dice and their faults."""
