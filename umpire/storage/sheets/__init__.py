"""Spreadsheets, as rows of text."""
