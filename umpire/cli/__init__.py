"""Parse, call, print. No rules."""
