"""The live pages. app.py answers requests, and transport.py and server.py carry them over http."""
