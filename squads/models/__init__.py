from squads.models.discord import Post, Webhook
from squads.models.discord_app import DiscordApp, DiscordChannel, DiscordIdentity, JoinRequest
from squads.models.discord_nights import NightMessage, PingWish, VoiceRooms
from squads.models.events import Event
from squads.models.honours import FigureConsent, PublicTable, Tally, Vote
from squads.models.nights import Attendance, Night, Round
from squads.models.results import Appearance, Result, ResultChange, Season
from squads.models.rounds import PlanSeat, RoundsPlan
from squads.models.scoreboards import KnownAccount, Scoreboard, ScoreLine
from squads.models.shares import Share
from squads.models.sheets import Revision, Seat, TeamSheet
from squads.models.signup import Answer, AnswerChange, CalendarFeed, Newcomer, NightPlan

__all__ = [
    "Answer",
    "AnswerChange",
    "Appearance",
    "Attendance",
    "CalendarFeed",
    "DiscordApp",
    "DiscordChannel",
    "DiscordIdentity",
    "Event",
    "FigureConsent",
    "JoinRequest",
    "KnownAccount",
    "Newcomer",
    "Night",
    "NightMessage",
    "NightPlan",
    "PingWish",
    "PlanSeat",
    "Post",
    "PublicTable",
    "Result",
    "ResultChange",
    "Revision",
    "Round",
    "RoundsPlan",
    "ScoreLine",
    "Scoreboard",
    "Season",
    "Seat",
    "Share",
    "Tally",
    "TeamSheet",
    "VoiceRooms",
    "Vote",
    "Webhook",
]
