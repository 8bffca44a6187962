"""Guo and Perković, "Minimal Enumeration of All Possible Total Effects in a Markov
Equivalence Class": the graph theory."""
