"""The pages: their templates and scripts, and what each screen is told."""
