"""Saved directories and archives."""
