"""The greedy search for age-related subnetworks of Fortney et al. (2010), and its tests."""
