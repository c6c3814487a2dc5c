"""The methods, as functions: one file or folder for each topic of the spec."""
