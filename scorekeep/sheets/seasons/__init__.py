"""A season's sheet into the records, and the records kept true to it from week to week."""
