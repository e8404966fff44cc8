"""The prompt on a real terminal: line editing, history, and live lines right under it."""

import os
import sys

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth

from scorekeep.cli import terminal
from scorekeep.cli.play.prompt import Prompt, Question, Quit
from scorekeep.model.english import one_line
from scorekeep.views.text import Styled

_STYLES = {"good": "ansigreen", "bad": "ansired", "warning": "ansiyellow", "dim": "ansibrightblack"}


class LineEditor(Prompt):
    """prompt_toolkit's own toolbar sits at the foot of the screen, so this lays out its own."""

    def __init__(self) -> None:
        self._history = InMemoryHistory()

    def _read(self, question: Question) -> str:
        line = Buffer(
            document=Document(one_line(question.text)), history=self._history, multiline=False
        )
        label = BeforeInput(f"{question.label} ", style="bold")

        def live_lines() -> StyleAndTextTuples:
            lines = [*question.preview(line.text), Styled(question.footer, "dim")]
            shown = [
                (style, part) for text, style, _ in lines for part in terminal.fitted(f"  {text}")
            ]
            return [(_STYLES.get(style, ""), _printable(part) + "\n") for style, part in shown]

        keys = KeyBindings()

        @keys.add("enter")
        def accept(event: KeyPressEvent) -> None:
            line.append_to_history()
            event.app.exit(result=line.text)

        @keys.add("c-c")
        @keys.add("<sigint>")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=Quit())

        @keys.add("c-d")
        def delete_or_leave(event: KeyPressEvent) -> None:
            if not line.delete():
                leave(event)

        controls = (BufferControl(line, input_processors=[label]), FormattedTextControl(live_lines))
        application: Application[str] = Application(
            Layout(
                HSplit(
                    [
                        Window(control, dont_extend_height=True, wrap_lines=True)
                        for control in controls
                    ]
                )
            ),
            key_bindings=keys,
            erase_when_done=True,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )
        try:
            return application.run()
        except EOFError:
            raise Quit from None


def _printable(text: str) -> str:
    return text.encode(sys.stdout.encoding, "scorekeep").decode(sys.stdout.encoding)
