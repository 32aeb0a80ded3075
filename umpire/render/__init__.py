"""A value goes in; a panel, JSON or a page comes out."""
