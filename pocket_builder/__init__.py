"""Builds the pocket edition: the entry page and its referee, as a folder of static files."""
