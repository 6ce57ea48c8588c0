"""Runs students' code in another process. `interface.py` says what a back end provides."""
