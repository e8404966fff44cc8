"""Results as text, JSON, CSV, Markdown and HTML. Nothing here prints or touches a file."""
