"""Spreadsheets to ledgers, in four steps. reader.py runs the middle two, and is where to start.

1. grid, workbook: a file's bytes to rows of cells
2. shape, long, long_layout, beside, columns: where the names are, and which columns are players
3. rounds, dates, figures: which rows are rounds, in what order, and whether the totals agree
4. ledgers: the rounds to one game, or to a game each

When a sheet is refused, remedies.py tries other choices, with the help of blocks and sense.
"""
