"""What `print` puts on paper, for one viewer."""
