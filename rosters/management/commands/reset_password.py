from rosters.accounts.services.users import reset_path
from rosters.common.links import public_url
from rosters.management.user_command import UserCommand
from rosters.models import User


class Command(UserCommand):
    help = "Print a link that lets a user choose a new password, once."

    def line_for(self, user: User) -> str:
        path = reset_path(user)
        return public_url(path) or f"Open this path on your site: {path}"
