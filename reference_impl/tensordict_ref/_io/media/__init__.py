"""The files and servers that hold a stored tensordict."""
