"""The shell: its loop, its prompt, and its short forms."""
