"""Scenario files, the default rules, the game file and its journal."""
