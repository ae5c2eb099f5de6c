"""Graph algorithms on arrays. They know no database."""
