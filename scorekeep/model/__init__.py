"""The values that everything else is made of. Nothing here knows a game, a file or a terminal."""
