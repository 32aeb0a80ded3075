"""A party's rounds, journeys and doors."""
