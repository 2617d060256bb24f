def server_timing(solve_seconds: float) -> dict[str, str]:
    """The header in which a REST call reports its search's own time."""
    return {"Server-Timing": f"solve;dur={1000 * solve_seconds:.2f}"}
