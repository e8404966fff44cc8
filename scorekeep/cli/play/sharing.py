"""The word share, which serves the pages for as long as play runs."""

from contextlib import ExitStack

from scorekeep.cli import terminal
from scorekeep.cli.folder import games_folder
from scorekeep.cli.play.session import Session
from scorekeep.model.problems import unreadable
from scorekeep.views.text import Text, dim
from scorekeep.web.sites.following import Following


class Sharing:
    def __init__(self) -> None:
        self.following = Following(games_folder())
        self.stack = ExitStack()
        self._invitation: Text = []
        self._has_entry = False

    def __call__(self, session: Session, words: str) -> Text:
        if words.lower() not in ("", "entry", "--entry"):
            raise unreadable("usage", "That cannot be shared.", "Type share, or share entry.")
        wants_entry = bool(words)
        if not self._invitation or (wants_entry and not self._has_entry):
            what = "see the scores and enter cards" if wants_entry else "see the scores"
            if not session.prompt.confirm(f"Let phones on the home network {what}?", default=False):
                return ["Nothing more is shared." if self._invitation else "Nothing is shared."]
            self._serve(has_entry=wants_entry)
        return [*self._invitation, dim("The scoreboard stops when you quit.")]

    def _serve(self, *, has_entry: bool) -> None:
        from scorekeep.cli.serving import invitation
        from scorekeep.web.server.running import serving

        self.stack.close()
        self._invitation = []
        served = self.stack.enter_context(
            serving(games_folder(), self.following, entry=has_entry, share=True)
        )
        self._invitation = invitation(served, share=True)
        self._has_entry = has_entry
        terminal.warn(served.warnings)
