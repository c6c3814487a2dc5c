"""Example backends on other array libraries. Their plug-ins are in `backends/examples.py`."""
