"""From a file as somebody saved it to rows of text with their line numbers."""
