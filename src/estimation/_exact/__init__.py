"""The fast, careful solvers: arrays in, θ out. ``docs/solvers.md`` is their map."""
