"""The pages for the room: the live scoreboard, the entry page, and their server."""
