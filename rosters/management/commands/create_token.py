from rosters.accounts.services.api_tokens import create_token
from rosters.management.user_command import UserCommand
from rosters.models import User


class Command(UserCommand):
    help = "Print a new read-write API token for a user."

    def line_for(self, user: User) -> str:
        _, secret = create_token(user, "Command line", can_write=True)
        return secret
