"""The live scoreboard: one page that anyone at the table can read, and nobody can change."""
