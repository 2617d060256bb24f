"""What `evensides serve` runs: a supervisor, and web processes that each have a front before Django."""
