"""The prompt on a real terminal: line editing, history, and live lines right under it."""

import asyncio
import os
import re
import sys

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_selection
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.selection import SelectionState

from scorekeep.cli import terminal
from scorekeep.cli.play.prompt import News, Prompt, Question, Quit
from scorekeep.model.english import one_line
from scorekeep.model.problems import Refusal, Wording
from scorekeep.views.text import NARROW, dim

_LOOK_ELSEWHERE = 0.4  # seconds between looks
_STYLES = {"good": "ansigreen", "bad": "ansired", "warning": "ansiyellow", "dim": "ansibrightblack"}


class LineEditor(Prompt):
    """prompt_toolkit's own toolbar sits at the foot of the screen, so this lays out its own."""

    def __init__(self) -> None:
        self._history = InMemoryHistory()
        self._pasted: list[str] = []  # the rest of a paste; its last line has had no Enter

    def refuse(self, refusal: Refusal, wording: Wording) -> None:
        super().refuse(refusal, wording)
        if any(self._pasted):  # they would now answer the wrong questions
            terminal.say("The rest of the pasted lines were not used.")
        self._pasted = []

    def _read(self, question: Question) -> str:
        if len(self._pasted) > 1:
            return self._pasted.pop(0) or question.text
        begun = self._pasted.pop() if self._pasted else ""
        offered = one_line(question.refused_text or question.text)
        document = Document(begun or offered)
        line = Buffer(document=document, history=self._history, multiline=False)
        if (question.typing_replaces or question.refused_text) and line.text and not begun:
            _select_all(line)

        def live_lines() -> StyleAndTextTuples:
            if line.selection_state:
                lines = [dim(_how_to_change(question))]
            else:
                lines = question.preview(line.text)
            first_line, *_ = terminal.fitted(f"  {question.footer}")
            footer = first_line.removeprefix("  ")
            return [
                (_STYLES.get(style, ""), _printable(part) + "\n")
                for text, style, _ in [*lines, dim(footer)]
                for part in terminal.fitted(f"  {text}")
            ]

        *above, label = terminal.fitted(question.label)  # a window would wrap it in mid-word
        controls = (
            *(FormattedTextControl(part, style="bold") for part in above),
            BufferControl(line, input_processors=[BeforeInput(f"{label} ", style="bold")]),
            FormattedTextControl(live_lines),
        )
        windows = [Window(each, dont_extend_height=True, wrap_lines=True) for each in controls]
        application: Application[str] = Application(
            Layout(HSplit(windows)),
            key_bindings=self._keys(line, question),
            erase_when_done=True,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )
        untouched = line.text

        async def watch() -> None:
            while line.text != untouched or not question.has_news():
                await asyncio.sleep(_LOOK_ELSEWHERE)
            if not application.is_done:
                application.exit(exception=News())

        def start_watching() -> None:
            application.create_background_task(watch())

        try:
            return application.run(pre_run=start_watching)
        except EOFError:
            raise Quit from None

    def _keys(self, line: Buffer, question: Question) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def accept(event: KeyPressEvent) -> None:
            is_untouched = line.selection_state and line.text == one_line(question.refused_text)
            line.append_to_history()
            event.app.exit(result=question.text if is_untouched else line.text)

        @keys.add("c-u")
        def clear(_: KeyPressEvent) -> None:
            line.exit_selection()
            line.text = ""

        @keys.add("c-c")
        @keys.add("<sigint>")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=Quit())

        @keys.add("c-d")
        def delete_or_leave(event: KeyPressEvent) -> None:
            if not line.delete():
                leave(event)

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        @keys.add("backspace", filter=has_selection)
        def delete_the_last(_: KeyPressEvent) -> None:
            line.exit_selection()
            line.delete_before_cursor()

        @keys.add("tab")
        def complete(_: KeyPressEvent) -> None:
            word = line.document.text_before_cursor.rpartition(" ")[2]
            fitting = [
                choice for choice in question.choices if choice.lower().startswith(word.lower())
            ]
            shared = os.path.commonprefix(fitting)  # noqa: RUF071 - these are words, not paths
            if word and len(shared) >= len(word):
                line.delete_before_cursor(len(word))
                line.insert_text(shared)

        @keys.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            first, *self._pasted = re.split(r"\r\n?|\n", event.data)
            line.cut_selection()
            line.insert_text(first)
            if self._pasted:
                accept(event)

        return keys


def has_console() -> bool:
    """On Windows a stream can claim to be a terminal with no console behind it."""
    try:
        return bool(get_app_session().output)
    except Exception:  # its class cannot be imported on other systems
        return False


def _how_to_change(question: Question) -> str:
    if terminal.width() < NARROW:
        return "Type it again, or use an arrow key."
    hint = "Type it again, or press an arrow key to edit it."
    return f"{hint} Enter clears it." if question.refused_text else hint


def _select_all(line: Buffer) -> None:
    """As if with Shift and the arrows, so that typing replaces the text and an arrow keeps it."""
    line.selection_state = SelectionState(0)
    line.selection_state.enter_shift_mode()


def _printable(text: str) -> str:
    return text.encode(sys.stdout.encoding, "scorekeep").decode(sys.stdout.encoding)
