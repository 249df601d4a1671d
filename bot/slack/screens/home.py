"""The app's Home."""

import json
from collections.abc import Callable

from bot.slack.actions import Do, Tab
from bot.slack.blocks import DIVIDER, Block, button, row
from bot.slack.screens import admin, decks, house_style, preferences, templates
from bot.slack.visit import Visit
from core.errors import DeckmateError

# Each is given the visit, the page, and whether to show an admin's controls.
_TABS: dict[Tab, tuple[str, Callable[[Visit, int, bool], list[Block]]]] = {
    Tab.PREFERENCES: ("Preferences", preferences.tab),
    Tab.DECKS: ("My decks", decks.tab),
    Tab.TEMPLATES: ("Templates", templates.tab),
    Tab.HOUSE_STYLE: ("House style", house_style.tab),
    Tab.ADMIN: ("Admin", admin.tab),
    Tab.AUDIT: ("Audit log", admin.audit_tab),
}
_FOR_ADMINS = (Tab.ADMIN, Tab.AUDIT)


def publish(visit: Visit, tab: Tab | None = None, page: int = 0) -> None:
    """With no tab, it is shown as the person last had it."""
    if tab is None:
        tab, page = Tab(visit.state.get("tab", Tab.PREFERENCES)), visit.state.get("page", 0)
    as_admin = _seems_an_admin(visit)
    offered = [name for name in _TABS if as_admin or name not in _FOR_ADMINS]
    if tab not in offered:
        tab, page = Tab.PREFERENCES, 0
    tabs = [button(_TABS[name][0], Do.SHOW, name, "primary" if name is tab else None) for name in offered]
    blocks = [row(*tabs), DIVIDER, *_TABS[tab][1](visit, page, as_admin)]
    view = {"type": "home", "blocks": blocks, "private_metadata": json.dumps({"tab": tab, "page": page})}
    visit.door.api.call("views.publish", user_id=visit.person, view=view)


def _seems_an_admin(visit: Visit) -> bool:
    """If Slack can't say just now, people can still see what is their own."""
    try:
        return visit.is_admin
    except DeckmateError:
        return False
