"""The Share button of a result or a replay."""

from .._core.replay import fits
from ..language import tr
from ..menus import Button, HostControl, Menu, Text
from .context import Context

MAX_LINK_CHARACTERS = 8000


def share_button(context: Context, fragment: str, ticks: int) -> Button:
    menus, link = context.menus, context.config.url + fragment

    def menu() -> Menu:
        if not fits(link, ticks):
            return menus.with_back(
                tr("Share"), Text(tr("This run is too long to share. The limit is four hours."))
            )
        if len(link) > MAX_LINK_CHARACTERS:
            how = tr("This run is too long for a link. Send the file; it opens under More.")
            return menus.with_back(tr("Share"), Text(how), HostControl("file", link))
        return menus.with_back(
            tr("Share"), Text(tr("This link plays your whole run.")), HostControl("link", link)
        )

    return Button(tr("Share"), lambda: menus.show(menu), minor=True)
