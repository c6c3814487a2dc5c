"""What runs in a worker: it plants a fault, and watches the calls."""
