"""Certificates, and their checker. Nothing here imports a solver."""
