"""Spreadsheets to ledgers, in four steps. reader.py runs the middle two, and is where to start.

1. grid, workbook: a file's bytes to rows of cells
2. shape, long, columns: where the names are, and which columns are players
3. rounds, dates, figures: which rows are rounds, in what order, and whether the totals agree
4. ledgers: the rounds to one game, or to a game each

A sheet with no one plain reading is not guessed at: overview.py says what is in it, and its keeper
makes the choices.
"""
