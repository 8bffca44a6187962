"""Adapters. Each module is named after the distribution that it checks.

A finding's script is cut from the module's source, so an adapter uses its library and nothing of
upton but the decorator.
"""
