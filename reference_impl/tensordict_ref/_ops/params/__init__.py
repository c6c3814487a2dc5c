"""Parameters of modules, as tensordicts."""
