"""The commands: read the arguments, call the library, show the result."""
