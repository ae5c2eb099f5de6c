"""Layers on disk, their projection into a graph, and the engines that hold it."""
