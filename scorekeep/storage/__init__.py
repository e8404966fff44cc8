"""Games on disk: the TOML format, safe reading and writing, and the games folder."""
