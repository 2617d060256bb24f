"""The same players on the same data get the same teams. When they get others, this finds out why."""

from collections.abc import Callable, Iterator, Sequence

from squads.engine.lineups.facts import PlayerFacts
from squads.lineups.stored import Change, ChangeKind, Inputs, inputs_of
from squads.models import Revision

PLAYER_CHANGES: dict[ChangeKind, Callable[[PlayerFacts], object]] = {
    "rank": lambda facts: (facts.rank, facts.rank_source),
    "games": lambda facts: (facts.roles, facts.form),
    "wishes": lambda facts: (facts.stated_main, facts.offered, facts.refused),
}


def changes_since(earlier: Revision, inputs: Inputs, player_ids: Sequence[int]) -> list[Change]:
    """`player_ids` are in the new line-up's seat order. Empty when the teams are the same as they were."""
    earlier_ids = list(earlier.seats.values_list("player_id", flat=True))
    if earlier_ids == list(player_ids) or set(earlier_ids) != set(player_ids):
        return []
    seat_now = [player_ids.index(player_id) for player_id in earlier_ids]
    return list(differences(inputs_of(earlier), inputs, seat_now))


def differences(before: Inputs, now: Inputs, seat_now: Sequence[int]) -> Iterator[Change]:
    def moved(groups: list[list[int]]) -> list[list[int]]:
        return sorted(sorted(seat_now[seat] for seat in group) for group in groups)

    if before.model != now.model:
        yield Change("model")
    if {seat_now[seat]: role for seat, role in before.locks.items()} != now.locks:
        yield Change("locks")
    if (moved(before.together), moved(before.apart)) != (now.together, now.apart):
        yield Change("rules")

    pairs = sorted(zip(seat_now, before.facts, strict=True), key=lambda pair: pair[0])
    for kind, aspect in PLAYER_CHANGES.items():
        if seats := [seat for seat, facts in pairs if aspect(facts) != aspect(now.facts[seat])]:
            yield Change(kind, seats)
    if now.model != "classic" and any(learned(facts) != learned(now.facts[seat]) for seat, facts in pairs):
        yield Change("results")


def learned(facts: PlayerFacts) -> tuple[float, float | None]:
    return facts.learned, facts.learned_sd
