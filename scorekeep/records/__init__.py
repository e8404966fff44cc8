"""The games folder: its games and their copies, its records, and every change to them."""
