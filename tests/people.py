from squads.profiles.services.adding import plan_import


def import_people(member, people, roster=None):
    """Imports them without asking."""
    return plan_import(member, people, roster).carry_out()
