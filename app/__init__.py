"""Prove a claim about causal graphs for all graphs up to n nodes, or find a counterexample.

The public names are listed once, in `__init__.pyi`, and each is imported on first use, so that a
small command does not pay for z3, sympy and numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
