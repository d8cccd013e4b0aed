"""From Matplotlib to small SVG. Slow to import, so it is loaded when the first panel is made."""
