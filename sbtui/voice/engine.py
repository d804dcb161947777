"""The process that holds the devices and the speech models, so that none of them slows the screen.

Its first line of input is the settings, and the others are orders. It ends when its input does.
"""

import os
import signal
import sys
import threading
from contextlib import suppress

from sbtui.core.errors import explain
from sbtui.core.voice_settings import VoiceSettings
from sbtui.providers import loading
from sbtui.voice import devices
from sbtui.voice.echo import EchoCanceller
from sbtui.voice.listener import Listener
from sbtui.voice.messages import Order, Report, State
from sbtui.voice.player import Player, Sentence
from sbtui.voice.recognition import Recogniser
from sbtui.voice.synthesis import Synthesiser


class Engine:
    def __init__(self) -> None:
        # Whatever a library prints goes to the log, and not in between the reports.
        self._reports = os.dup(1)
        os.dup2(2, 1)
        self._lock = threading.RLock()
        self._state = State()

    def report(self, report: Report) -> None:
        with self._lock, suppress(BrokenPipeError):
            os.write(self._reports, f"{report.model_dump_json(exclude_none=True)}\n".encode())

    def show(self, **changes: object) -> None:
        with self._lock:
            if any(getattr(self._state, name) != value for name, value in changes.items()):
                self._state = self._state.model_copy(update=changes)
                self.report(Report(kind="state", state=self._state))

    def run(self, settings: VoiceSettings) -> None:
        def tell(text: str) -> None:
            self.report(Report(kind="notice", text=text))

        # Without barge-in, talk that is only overheard must not hold the reply up.
        waits = settings.barge_in or settings.mode != "wake-word"
        devices.portaudio()
        recogniser, synthesiser = Recogniser(settings, tell), Synthesiser(settings, tell)
        canceller = EchoCanceller() if settings.barge_in and settings.mode != "push-to-talk" else None
        player = Player(
            synthesiser,
            settings.output_device,
            canceller,
            held=lambda: waits and (self._state.hearing or self._state.transcribing),
            on_said=lambda number: self.show(said=number),
            on_error=lambda error: self.report(Report(kind="problem", text=explain(error))),
        )
        listener = Listener(settings, recogniser, player, canceller, self.report, self.show)
        threading.Thread(target=self._load, args=[settings, recogniser, synthesiser, listener], daemon=True).start()
        for order in map(Order.model_validate_json, sys.stdin.buffer):
            if order.do == "say":
                player.say(Sentence(order.number, order.text, order.on_device))
            elif order.do == "hush":
                player.hush()
            else:
                listener.orders.put(order)

    def _load(self, settings: VoiceSettings, ears: Recogniser, mouth: Synthesiser, listener: Listener) -> None:
        """The microphone works meanwhile, and what it hears waits."""
        loading.lower_priority()
        try:
            if not ears.hosted or settings.mode == "wake-word" or settings.barge_in:
                _ = ears.whisper
            if settings.tts_provider == "local":
                _ = mouth.piper
            if ears.hosted or mouth.hosted:
                loading.chat()
        except Exception as error:
            self.report(Report(kind="failed", text=explain(error)))
            return
        self.show(loading=False)
        listener.transcribe_all()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # one typed into an editor reaches this process too
    engine = Engine()
    try:
        engine.run(VoiceSettings.model_validate_json(sys.stdin.buffer.readline()))
    except Exception as error:
        engine.report(Report(kind="failed", text=explain(error)))
    os._exit(0)  # without waiting for a model


if __name__ == "__main__":
    main()
