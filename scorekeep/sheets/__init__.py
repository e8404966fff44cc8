"""Score sheets in CSV: a column for each player and a row for each round."""
