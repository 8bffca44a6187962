"""Generators and brute-force oracles that several test files share."""
