"""Armies from a spreadsheet, and back to one."""
