"""The one edge where a user's table becomes arrays, and results get their labels back."""
