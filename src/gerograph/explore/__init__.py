"""Reading a run: shortlists, explanations and neighbourhoods."""
