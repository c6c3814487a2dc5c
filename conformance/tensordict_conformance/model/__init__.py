"""Results, errors and the other plain data that both sides of a run use. No torch."""
