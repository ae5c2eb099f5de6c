"""What is computed from the graph and stored as a layer of its own."""
