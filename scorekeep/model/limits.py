"""How much input the program takes. docs/reference/limits.md lists these for users."""

FILE_BYTES = 16 * 1024 * 1024
TEXT_LENGTH = 2_000  # an entry or a note
NAME_LENGTH = 40
PLAYERS = 100  # in one game, counting those who have left
DRAW = 200  # players in a draw
SCORE = 1_000_000
TARGET = 1_000_000_000
CARD_VALUE = 1_000  # with BONUS, keeps any round's score within SCORE
BONUS = 100_000
AMOUNT = 100_000_000_000  # of a payment; with four decimals, JSON's numbers are exact to here
ID_LENGTH = 100  # of a payment
KEY_PARTS = 32
NESTING = 400  # of lists and inline tables; the limit is the TOML reader's own
OTHER_TABLES = 200_000  # tables and arrays in a ledger, besides those that head its rounds
SHEET_COLUMNS = 20_000  # more than a spreadsheet has
SHEET_CELLS = 500_000
WORKBOOK_BYTES = 64 * 1024 * 1024  # unpacked
BROUGHT_BYTES = 64 * 1024 * 1024  # a zip of games, both packed and unpacked
BROUGHT_FILES = 50_000  # in one zip
REQUEST_BYTES = 16 * 1024  # from a phone
PROBLEMS = 1_000  # after this many, a file is not searched for more
