"""The live pages: `server/` carries requests, `sites/` answers them, and `pages/` is shown."""
