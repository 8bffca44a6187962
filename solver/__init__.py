"""The claim language, the engines that decide claims, and certificates."""
