"""Transfer between processes."""
