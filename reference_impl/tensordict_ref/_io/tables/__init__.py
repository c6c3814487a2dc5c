"""Tables, and the file formats that other libraries define."""
