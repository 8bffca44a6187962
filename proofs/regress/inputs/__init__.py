"""The inputs of a contract: which there are, which are tried, and how they are written."""
