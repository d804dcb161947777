"""The turn loop: frame, retrieve, then ask the model and run its calls until it has answered."""

import asyncio

from sbtui.agent.calls import run_next_calls
from sbtui.agent.framing.frame import conclusion, frame
from sbtui.agent.plans import plan_in_reply
from sbtui.agent.steps import take_step
from sbtui.agent.turn import Halt, Turn
from sbtui.core.text import counted


async def advance(turn: Turn) -> None:
    """Runs until the turn is answered or waits on a person. What to do next follows from the stored events alone."""
    journal = turn.journal
    async with turn.clock.running():
        if not journal.context:
            await journal.record(*await asyncio.to_thread(frame, turn))
        while not journal.waiting and not journal.answered:
            if journal.pending:
                await run_next_calls(turn)
            elif journal.steps >= turn.settings.max_steps:
                raise Halt(
                    "max_steps", f"Stopped at the limit of {counted(journal.steps, 'step')} a turn (--max-steps)."
                )
            else:
                if not journal.steps and (result := conclusion(journal.events)):
                    await journal.record(*result)
                await take_step(turn)
        if journal.answered and turn.settings.chat_mode == "plan" and turn.provider.capabilities.provider != "local":
            await journal.record(*plan_in_reply(journal))
