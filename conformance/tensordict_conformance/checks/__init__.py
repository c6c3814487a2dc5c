"""What runs inside a worker, where torch and the backend are loaded."""
