"""The colors of figures, in the light theme and the dark one."""

# Matplotlib's C0 to C7. Each has a contrast of at least 4.5 with its page, so it can color text.
CYCLE = {
    "c0": ("#0b6bb5", "#5cb1f5"),
    "c1": ("#b85c00", "#f7a541"),
    "c2": ("#00805f", "#3ecfa4"),
    "c3": ("#6b3fa0", "#c3a6ff"),
    "c4": ("#c81e5b", "#ff7aa2"),
    "c5": ("#7a5c3e", "#cfae8b"),
    "c6": ("#6f7400", "#cdd25a"),
    "c7": ("#68707a", "#9ba4af"),
}
# On paper. On a screen, ink and page are the colors of whatever surrounds the figure.
PAPER = {name: light for name, (light, _) in CYCLE.items()} | {"ink": "#000000", "page": "#ffffff"}

_VARIABLES = {color: f"var(--figure-{name})" for name, color in PAPER.items()}


def themed(color: str) -> str:
    """Return the CSS for a hex color: a variable if it is one of the book's, or else itself."""
    return _VARIABLES.get(color, color)


def theme_rules() -> str:
    """Return the CSS that defines each color in both themes, and paints the panels with it."""
    pairs = "".join(f"--figure-{name}:light-dark({a},{b});" for name, (a, b) in CYCLE.items())
    return f".book-figure{{{pairs}}}\n" + "".join(
        f'.book-figure [{role}="{color}"]{{{role}:{variable}}}\n'
        for color, variable in _VARIABLES.items()
        for role in ("fill", "stroke")
    )
