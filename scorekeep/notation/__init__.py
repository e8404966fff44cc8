"""Text to values. One reader serves arguments, prompts and files, and it never guesses."""
