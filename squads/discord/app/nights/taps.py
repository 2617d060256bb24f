"""What a night's buttons do: the same as the page's. None of them edits the message, which has one writer."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from rosters.common.access import locked
from rosters.common.seen import require_seen
from rosters.models import Membership
from squads.discord.app.callers import member_of, player_of
from squads.discord.app.interactions import Interaction
from squads.discord.app.nights import voice
from squads.discord.app.nights.buttons import SURE, TIE, Tap, button, ping_me
from squads.discord.app.nights.pings import wish_for_pings
from squads.discord.app.nights.text import local_time
from squads.discord.app.replies import Message, Reply, Style, Update, private
from squads.discord.app.routes import Component
from squads.discord.markup import plain
from squads.models import Night, Revision
from squads.nights.overview import load_night
from squads.nights.services import games, matches, nights, repairs
from squads.nights.services.changing import changing
from squads.results.learning import learn
from squads.results.services import recording
from squads.signup.schedule import is_recent
from squads.signup.services import answers, starting


def answer(interaction: Interaction) -> Message:
    """An answer may come late, as a newcomer's does who is let in once the night has started."""
    member, (pk, word, seen) = member_of(interaction), interaction.arguments
    if member.league.nights.filter(is_recent(), pk=pk, state=Night.State.OPEN).exists():
        return _attend(member, int(pk), word)
    with locked(member):
        night, player = load_night(member, int(pk)), player_of(member)
        if night.is_planned:
            require_seen(seen, night.time_stamp, "This night has just been moved. Look at its time, and answer again.")
        listed = answers.answer(night, player, word == "in", via=answers.Via.DISCORD, by=member)
    if number := listed.standing_of(player.pk).waiting_number:
        return private(f"It is full, so you are number {number} on the waiting list.", [ping_me(night)])
    return private(f"You are {word}.")


def attend(interaction: Interaction) -> Message:
    """Once the night has started, In is arriving and Out is leaving."""
    member, (pk, word) = member_of(interaction), interaction.arguments
    return _attend(member, int(pk), word)


def _attend(member: Membership, pk: int, word: str) -> Message:
    learn(member.league)
    with locked(member):
        night, player = load_night(member, pk), player_of(member)
        if word == "in":
            nights.check_in(member, night, [player])
        elif attendance := night.attendances.filter(player=player).first():
            nights.set_attendance(member, attendance, has_left=True)
    return private("You are here, and will get your turn." if word == "in" else "You are out. Tap In to come back.")


def choose_pings(interaction: Interaction) -> Message:
    """Two buttons and no switch, so that a double tap does not undo itself."""
    member, (league_id, word) = member_of(interaction), interaction.arguments
    if int(league_id) != member.league_id:
        raise Http404
    is_wanted = word == "on"
    with locked(member):
        player_of(member)
        wish_for_pings(member, is_wanted)
    if not is_wanted:
        return private("You will not be pinged.")
    promise = "You will be pinged when you get a place from the waiting list, and when your teams are ready."
    return private(promise, [button("Stop pinging me", Tap.PINGS, league_id, "off")])


def start(interaction: Interaction) -> Reply:
    member, (pk, seen, *is_sure) = member_of(interaction), interaction.arguments
    night = load_night(member, int(pk))
    is_expected = night.may_cancel(member) and not starting.is_early(night)  # Anything else may be a slip.
    if night.is_planned and starting.may_start(member, night) and not (is_expected or is_sure):
        question = f"Its time is {local_time(night.when)}. Starting it ends the sign-up and makes the teams."
        return private(question, [button("Start it now", Tap.START, pk, seen, SURE, style=Style.DANGER)])
    learn(member.league)
    starting.start(member, night, seen)
    return Update(private("The night has started.")) if is_sure else None


def next_game(interaction: Interaction) -> None:
    member, (pk, seen) = member_of(interaction), interaction.arguments
    learn(member.league)
    games.next_game(member, load_night(member, int(pk)), seen)


def new_teams(interaction: Interaction) -> Update:
    member, (pk, seen) = member_of(interaction), interaction.arguments
    learn(member.league)
    games.new_teams(member, load_night(member, int(pk)), seen)
    return Update(private("New teams are made."))


def mend(interaction: Interaction) -> Reply:
    member, (pk, seen, *is_sure) = member_of(interaction), interaction.arguments
    if not is_sure:
        ways = [button("Fewest moves", Tap.MEND, pk, seen, SURE), button("New teams", Tap.NEW_TEAMS, pk, seen)]
        return private("Someone has left. If the game was played, just say who won.", ways)
    learn(member.league)
    repairs.repair(member, load_night(member, int(pk)), repairs.RepairKind.REPAIR, seen=seen)
    return Update(private("The teams are mended."))


def finish(interaction: Interaction) -> Reply:
    member, (pk, seen, *is_sure) = member_of(interaction), interaction.arguments
    if not is_sure:
        sure = button("Finish the night", Tap.FINISH, pk, seen, SURE, style=Style.DANGER)
        return private("No more games can be made after that.", [sure])
    nights.finish(member, load_night(member, int(pk)), seen)
    return Update(private("The night is finished."))


def record_winner(interaction: Interaction) -> None:
    member, (pk, revision_id, winner) = member_of(interaction), interaction.arguments
    with changing(member, night := load_night(member, int(pk))):
        revision = get_object_or_404(Revision, pk=revision_id, sheet__rounds__night=night)
        # The button was live, so the message showed these teams without a result.
        recording.record_on_sheet(member, revision, _team(winner), after=0, only_latest=True)


def record_match(interaction: Interaction) -> None:
    member, (pk, seen, first, second, winner) = member_of(interaction), interaction.arguments
    learn(member.league)
    matches.record_match(member, load_night(member, int(pk)), _team(winner), teams=(int(first), int(second)), seen=seen)


def undo(interaction: Interaction) -> None:
    member, (pk, seen) = member_of(interaction), interaction.arguments
    with locked(member):
        recording.void(member, get_object_or_404(member.league.results, pk=pk), seen)


def move_to_teams(interaction: Interaction) -> Message:
    member, (pk, seen) = member_of(interaction), interaction.arguments
    return private(plain(voice.to_teams(member, load_night(member, int(pk)), seen)))


def move_to_lobby(interaction: Interaction) -> Message:
    member, [pk] = member_of(interaction), interaction.arguments
    return private(plain(voice.to_lobby(member, load_night(member, int(pk)))))


def _team(winner: str) -> int | None:
    return None if winner == TIE else int(winner)


ROUTES = [
    Component(Tap.ANSWER, answer, is_kept=True),
    Component(Tap.ATTEND, attend, is_kept=True),
    Component(Tap.PINGS, choose_pings),
    Component(Tap.START, start),
    Component(Tap.NEXT, next_game),
    Component(Tap.MEND, mend),
    Component(Tap.NEW_TEAMS, new_teams),
    Component(Tap.FINISH, finish),
    Component(Tap.WINNER, record_winner),
    Component(Tap.MATCH, record_match),
    Component(Tap.UNDO, undo),
    Component(Tap.TO_TEAMS, move_to_teams),
    Component(Tap.TO_LOBBY, move_to_lobby),
]
