"""Voice on a real terminal, with only the sound card replaced: delays, idle cost and typing. Needs the voice extra."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median

import psutil

from ops.bench.measure import scratch, seconds, show
from ops.bench.screen import HOSTED, key_echoes
from sbtui.core.voice_settings import VoiceSettings
from sbtui.voice.audio import HEARING_RATE, as_floats
from sbtui.voice.needs import check_extra
from sbtui.voice.player import LINGER_S
from sbtui.voice.recognition import Recogniser
from tests.support.model_server import ModelServer, Reply
from tests.support.terminal import READY, Terminal
from tests.support.voice import Room, speech

QUESTION = "When does the project ship, and who still has to sign the contract before it can?"
INTERRUPTIONS = ["Wait, what is the budget?", "No, I meant the other project.", "Stop, that is not what I asked."]
LONG_REPLY = "The sensors passed every test in the cold room, and the night shift liked the new alarm. " * 40
IDLE_S = 10


class Stage:
    def __init__(self, folder: Path, server: ModelServer, model: str) -> None:
        self.folder, self.server, self.model = folder, server, model

    @contextmanager
    def screen(self, *flags: str, echo: float = 0.3) -> Iterator[tuple[Terminal, Room]]:
        room = Room(self.folder / f"room-{time.monotonic_ns()}", echo)
        variables = self.server.variables | room.variables | {"SB_VOICE__STT_MODEL": self.model}
        with Terminal(*HOSTED, *flags, variables=variables) as terminal:
            terminal.wait_for("listening" if flags else READY, 120)
            terminal.watch(4)
            yield terminal, room


def send(terminal: Terminal, text: str) -> None:
    terminal.type(text)
    terminal.watch(0.2)
    terminal.type("\r")


def idle_cost(terminal: Terminal) -> float:
    """Percent of a core, for the screen and the voice engine together, the stand-in sound card included."""
    screen = psutil.Process(terminal.process.pid)
    both = [screen, *(child for child in screen.children() if "sbtui.voice.engine" in child.cmdline())]
    before = sum(sum(process.cpu_times()[:2]) for process in both)
    terminal.watch(IDLE_S)
    return 100 * (sum(sum(process.cpu_times()[:2]) for process in both) - before) / IDLE_S


def asking(stage: Stage) -> None:
    question, settings = speech(QUESTION), VoiceSettings(stt_model=stage.model)
    whisper = Recogniser(settings, print).whisper
    bare = seconds(lambda: list(whisper.transcribe(as_floats(question), language="en")[0]))
    show(f"bare transcription of {len(question) / HEARING_RATE:.1f} s by {stage.model}", bare, "s")
    with stage.screen() as (terminal, _):
        show("idle, without voice", idle_cost(terminal), "% CPU")
        show("key echo, without voice", plain := median(key_echoes(terminal)), "ms")
    with stage.screen("--voice-mode", "hot-mic", "--tts-provider", "none") as (terminal, room):
        show("listening to a quiet room", idle_cost(terminal), "% CPU", at_most=5)
        show("key echo, listening", median(key_echoes(terminal)), "ms", at_most=round(1.2 * plain, 1))
        delays, echoes = [], []
        for turn in range(8):
            stage.server.script(Reply(f"FINIS{turn}.", delay=0.5))
            room.say(question)
            if turn < 5:
                started = terminal.wait_for("working") - time.perf_counter() + time.monotonic()
                delays.append(started - room.times("hush")[-1])
            else:
                terminal.wait_for("transcribing")
                echoes += key_echoes(terminal, 4)
            terminal.wait_for(f"FINIS{turn}.")
            terminal.wait_until(lambda: "working" not in terminal.text)
        target = round(settings.pause_s + 1.2 * bare, 2)
        show("from the question's end to the turn's start", median(delays), "s", at_most=target)
        show("key echo, transcribing", median(echoes), "ms")


def barging_in(stage: Stage, where: str, echo: float) -> None:
    with stage.screen("--barge-in", "--stream-speak", echo=echo) as (terminal, room):
        stage.server.script(Reply(LONG_REPLY, piece=20, pause=0.2))
        asked = time.monotonic()
        send(terminal, "hello")
        terminal.wait_until(lambda: room.times("sound"))
        if echo:
            writing = len(LONG_REPLY) / 20 * 0.2
            show(f"first sound of a reply that takes {writing:.0f} s", room.times("sound")[0] - asked, "s", writing)
        terminal.watch(8)
        pauses = sum(later - earlier > 0.6 for earlier, later in pairwise(room.times("sound")))
        show(f"pauses in 8 s of a reply that nobody talks over, {where}", pauses, at_most=0)
        delays = []
        for words in INTERRUPTIONS * 2:
            sounds = len(room.times("sound"))
            terminal.wait_until(lambda sounds=sounds: len(room.times("sound")) > sounds + 100)
            requests = len(stage.server.requests)
            room.say(words)
            terminal.wait_until(lambda requests=requests: len(stage.server.requests) > requests)
            began, ended = room.times("voice")[-1], room.times("hush")[-1]
            delays.append(1e3 * (max(at for at in room.times("sound") if at < ended) - began))
        show(f"barge-in, {where}: from the first word to silence", median(delays), "ms", at_most=200)
        show("  the slowest", max(delays), "ms", at_most=200)
        if echo:
            terminal.type("\x1b")
            terminal.wait_for("listening")
            terminal.watch(1)
            show("listening just after a reply, with the echo canceller", idle_cost(terminal), "% CPU", at_most=5)
            terminal.watch(LINGER_S - IDLE_S + 1)
            show(f"  from {LINGER_S} s after it", idle_cost(terminal), "% CPU", at_most=5)


def main(arguments: list[str]) -> None:
    """The one argument is another Whisper model."""
    check_extra()
    for words in INTERRUPTIONS:
        speech(words)
    server = ModelServer()
    with scratch() as folder:
        stage = Stage(folder, server, arguments[0] if arguments else VoiceSettings().stt_model)
        asking(stage)
        barging_in(stage, "loudspeaker", 0.3)
        barging_in(stage, "headphones", 0)
    server.stop()
