"""Workers, and handing cases to them."""
