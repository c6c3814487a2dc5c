"""Tensordicts in files and stores."""
