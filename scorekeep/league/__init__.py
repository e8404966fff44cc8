"""Many games to records and ratings."""
