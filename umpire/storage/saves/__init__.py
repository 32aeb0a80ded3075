"""The game file and its journal."""
