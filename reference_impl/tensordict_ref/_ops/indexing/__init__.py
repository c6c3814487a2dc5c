"""Reading and writing along the batch dimensions."""
