"""The local explorer. Its pages call `Workspace`, as the command line does."""
