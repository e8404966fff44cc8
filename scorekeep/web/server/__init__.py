"""Serving the sites over http."""
