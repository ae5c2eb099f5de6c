"""A knowledge graph for aging research that ranks the genes worth testing."""
