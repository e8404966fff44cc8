"""The round that is being entered, for every front end."""
