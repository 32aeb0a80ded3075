"""Skill checks, opposed rolls and plain rolls."""
