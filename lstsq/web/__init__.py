"""The hosts of the client, a folder each, and the command."""
