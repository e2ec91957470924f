"""HTTP and its pages. The modules that serve need the `serve` extra."""
