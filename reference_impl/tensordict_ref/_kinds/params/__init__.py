"""The parameters of modules as tensordicts."""
