"""What follows by itself from an event, a deadline or a table."""
