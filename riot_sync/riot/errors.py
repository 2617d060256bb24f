"""What a call to Riot can come to. No message holds the key or a URL, so they are safe to log."""


class RiotError(Exception):
    pass


class WaitError(RiotError):
    """The rate budget is spent for now."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"Wait {seconds:.1f} s")
        self.seconds = seconds


class KeyRefusedError(RiotError):
    pass


class NotFoundError(RiotError):
    """Riot does not have it, or will not give it out."""


class StalePuuidError(RiotError):
    """The PUUID was encrypted for another application than the key's."""


class UnavailableError(RiotError):
    """No usable answer this time."""

    def __init__(self, cause: str, match_code: str = "") -> None:
        super().__init__(cause)
        self.match_code = match_code
