"""Regression checks: functions are held to the definitions on every small graph."""
