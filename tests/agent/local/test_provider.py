import asyncio
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.agent.chat import Chat
from sbtui.agent.local import LocalProvider
from sbtui.context.citations import check_citations
from sbtui.context.memory import add_memory
from sbtui.core.events import ToolResult
from sbtui.core.evidence import Passage
from sbtui.notes.ingest import ingest
from sbtui.providers.interface import Message, Request
from sbtui.store.sessions import Session


def day(offset):
    return date.today() + timedelta(days=offset)


NOTES = {
    "Orion.md": f"""---
owner: Dana Whitfield
status: paused
type: project
---
# Orion

Orion is our delivery app for farm shops.

## Risks

- The courier may raise its prices.
- Two developers leave in spring.

## Next steps

The design is nearly done. Orion launches on 2031-05-14, once **[[Acme|the courier]]** has signed [3].

- [ ] Sign the courier contract ⏫ 📅 {day(-2)}
- [ ] Print the flyers #print 📅 {day(30)}
- [ ] Name the mascot
- [x] Buy the domain ✅ {day(-1)}
- [x] Draw the logo ✅ {day(-40)}
""",
    "Vega.md": "---\ntype: project\nowner: Omar Aziz\n---\n"
    "Vega is the warehouse move.\n\n- [ ] Book the van 📅 2001-01-01\n",
    "Templates/Project.md": "---\ntype: project\n---\n## Goals\n",
    "Plans.md": "| Plan | Price |\n|---|---|\n| Basic | $5 |\n| Gold | $19 |\n",
    "decisions/0001-mongo.md": "# Keep orders in Mongo\n\n## Decision\n\nThe orders database is Mongo.\n",
    "decisions/0002-postgres.md": "# Keep orders in Postgres\n\nSupersedes [[0001-mongo]]\n\n## Decision\n\n"
    "The orders database is Postgres, because reports need joins.\n",
    "Anna.md": "---\nbirthday: 1988-07-09\ntags: [friend, 0🌲]\n---\nShe lives in Leeds with her partner Tom.",
    "Van.md": "bought the Transit in march 2021 for £14,500\ninsurance renews 3 April\n\n- [x] pay road tax\n"
    "- [x] wash it [completion:: 2020-02-03]\n- DONE sell the roof rack\n  CLOSED: [2020-02-04 Tue 10:00]",
    "Money.md": "We spend $4,000 a month and have $52,000 in the bank.\n\n- [ ] Write to the lawyer",
    "Boiler.md": "The warranty runs for 3 years.",
    "Solaris.md": "---\ncast: [Natalya Bondarchuk]\nformat: VHS\n---\n",
    "Changelog.md": "- Fix how you can export an invoice on a phone",
    "Help.md": "To export an invoice, open it and choose Save as PDF.",
    "Standup.md": f"---\ntype: meeting\ndate: {day(0)}\n---\nAgreed on a name.",
    "Kickoff.md": f"---\ntype: meeting\ndate: {day(-40)}\n---\nMet the farmers.",
    "茶.md": "绿茶产自杭州。绿茶要用八十度的水冲泡。红茶则需要沸水。",
    f"daily/{day(-1)}.md": "Repaired the bicycle for $40. Called the bank.\n\n- DONE Oil the chain",
}


@pytest.fixture
def ask(write_notes):
    ingest([write_notes(NOTES)])

    async def converse(*questions, **choices):
        chat = Chat(Session(), {"provider": "local", **choices}, can_ask=False)
        for question in questions:
            *_, end = [event async for event in chat.send(question)]
            assert (end.status, end.warnings, end.usage.tokens, end.usage.cost_usd) == ("done", [], 0, 0)
        return end

    return converse


async def test_the_sentence_that_answers_comes_first_and_clean(ask):
    end = await ask("When does Orion launch?")
    heading, answer = end.text.split("\n\n")[:2]
    assert heading == "**Orion › Next steps**"
    assert answer.startswith("Orion launches on 2031-05-14, once the courier has signed (3). [")
    assert "notes/Orion.md#next-steps" in [citation.passage.anchor for citation in end.citations]


ANSWERS = [
    ("What is the status of Orion?", ["Status: paused"]),
    ("What are the risks for Orion?", ["- The courier may raise its prices.", "- Two developers leave"]),
    ("What is the price of the Gold plan?", ["Gold · price: $19"]),
    ("绿茶用多少度的水冲泡？", ["绿茶要用八十度的水冲泡。"]),
    ("Summarise Orion", ["Owner: Dana Whitfield", "delivery app for farm shops", "- **Risks**: The courier"]),
    ("@notes/Vega.md", ["Vega is the warehouse move."]),
    ("Who owns @notes/Vega.md?", ["Owner: Omar Aziz"]),
    ("What did I do yesterday?", ["Repaired the bicycle"]),
    ("What projects do we have?", ["I found 2 notes with type *project*", "**Vega**"]),
    ("Which projects are paused?", ["I found 1 note", "**Orion**"]),
    ("Which notes are tagged #0🌲?", ["I found 1 note tagged #0🌲", "**Anna**"]),
    ("Remember that I prefer tea", ["I have not kept that", "/remember"]),
    ("What do you remember about me?", ["I remember nothing yet"]),
    ("How is Orion going?", ["Status: paused"]),
    ("What happened on 2031-05-14?", ["Orion launches"]),
    ("Which notes link to 0001-mongo?", ["I found 1 link", "**Keep orders in Postgres**"]),
    ("What links to nothingness?", ["I could not look that up", "nothingness"]),
    ("When did I buy the Transit?", ["£14,500 ["]),
    ("How much did I pay for the van?", ["£14,500"]),
    ("What is Tom's birthday?", ["no direct answer"]),
    ("What meetings did I have today?", ["I found 1 note with type *meeting*", "**Standup**"]),
    ("How much cash do we have left?", ["Going by meaning", "$52,000 in the bank. ["]),
    ("How long is the guarantee?", ["Going by meaning", "3 years"]),
    ("Who is our lawyer?", ["no direct answer"]),
    ("Who starred in Solaris?", ["Cast: Natalya Bondarchuk"]),
    ("Which tape is Solaris on?", ["no direct answer", "Format: VHS"]),
    ("How do I export an invoice?", ["choose Save as PDF"]),
    ("What is happening in May 2031?", ["no open loops due from 2031-05-01 to 2031-05-31", "Orion launches on"]),
    ("What is planned in the next 40 days?", ["You have 1 open loop due from", "Print the flyers"]),
    ("What is due today?", [f"You have 2 open loops due by {day(0)}"]),
    (f"What is due after {day(0)}?", [f"You have 1 open loop due from {day(1)} on", "flyers"]),
    ("What did I finish between 2020-01-01 and 2020-02-03?", ["1 finished task from 2020-01-01 to 2020-02-03"]),
    ("What meetings did I have before today?", [f"1 note with type *meeting* up to {day(-1)}", "**Kickoff**"]),
    ("What are my high priority tasks?", ["You have 1 open loop of high priority", "courier"]),
    ("What is my highest priority task?", ["1. Sign the courier contract"]),
    ("What tasks have no due date?", ["You have 2 open loops with no due date"]),
    ("What tasks are in progress?", ["You have no open loops in progress"]),
    ("Which tasks are not done yet?", ["You have 5 open loops ("]),
    ("Which tasks are tagged print?", ["You have 1 open loop tagged #print", "flyers"]),
    ("Which notes are in the decisions folder?", ["I found 2 notes in *decisions*"]),
    ("Which projects are not paused?", ["I cannot list by"]),
    ("Which tasks aren’t overdue?", ["I cannot list by"]),
    ("Which notes are tagged #friend or #print?", ["I cannot list by"]),
    ("hi", ["top open loops"]),
]


async def test_answers(ask):
    leads = {question: (await ask(question)).text.partition("Also in your notes")[0] for question, _ in ANSWERS}
    missed = {question: leads[question] for question, texts in ANSWERS if not all(map(leads[question].count, texts))}
    assert missed == {}


@pytest.mark.parametrize("antahkarana", [True, False])
async def test_a_follow_up_keeps_its_subject(ask, antahkarana):
    end = await ask("When does Orion launch?", "and who owns it?", antahkarana=antahkarana)
    assert "Owner: Dana Whitfield" in end.text
    assert "Omar" not in end.text


@pytest.mark.parametrize("antahkarana", [True, False])
async def test_open_loops_are_counted_and_ranked_with_reasons(ask, antahkarana):
    end = await ask("What are my top open loops and the best next 3 actions?", antahkarana=antahkarana)
    assert end.text.startswith("You have 5 open loops (2 overdue, 1 stale).")
    assert "1. Sign the courier contract · overdue 2 days, high priority · *Orion*" in end.text
    assert "2. Print the flyers" in end.text
    assert "Book the van" not in end.text


async def test_finished_tasks_are_counted(ask):
    text = (await ask("What tasks did I finish yesterday?")).text
    assert text.startswith(f"I found 2 finished tasks on {day(-1)}.")
    assert f"- Buy the domain · {day(-1)} · *Orion*" in text
    assert "Oil the chain" in text  # dated by its journal
    assert (await ask("How many tasks have I completed?")).text.startswith("I found 6 finished tasks.")
    assert (await ask("What did I finish in February 2020?")).text.startswith("I found 2 finished tasks")
    assert (await ask("What did I get done today?")).text.startswith("I found no finished tasks")


async def test_a_superseded_decision_is_never_given_as_current(ask):
    lead, _, rest = (await ask("Which database are orders kept in?")).text.partition("Also in your notes")
    assert "Postgres" in lead
    assert "is Mongo" not in lead
    assert all("superseded" in line for line in rest.split("\n") if "is Mongo" in line)
    assert "(superseded by Keep orders in Postgres)" in (await ask("Why Mongo?")).text
    current, _, ended = (await ask("List my decisions")).text.partition("Not in force")
    assert "2 decisions, 1 of them in force" in current
    assert "Mongo" in ended
    assert "Mongo" not in current


async def test_a_memory_answers_when_it_fits(ask):
    add_memory("My dentist is Ada Byrne")
    assert (await ask("Who is my dentist?")).text == "You asked me to remember: My dentist is Ada Byrne"
    assert "Ada" not in (await ask("When does Orion launch?")).text


async def test_it_says_when_the_notes_hold_no_answer(ask):
    for question in (
        "What is the boiling point of mercury?",
        "What is the password of the bank?",
        "How long is the guarantee of the Acer?",
    ):
        end = await ask(question)
        assert end.text.startswith("I found no"), question
        assert "3 years" not in end.text
    assert (await ask("What is the boiling point of mercury?")).citations == []


FRAGMENTS = [
    *"plan budget [3] [1-2] [[x.md]] [[a|b]] 14 May 1,2 00 2027-05-14".split(),  # noqa: SIM905
    *"12% ** ` ``` ~~~ 计划 。 Dr. a.md %% :: (x) [^1] 📅".split(),  # noqa: SIM905
    *['"', "“", "”", "'", " ", " ", ". ", ": ", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n## ", " | ", "\\", "- [ ] "],
]
note_text = st.lists(st.sampled_from(FRAGMENTS), max_size=60).map("".join)


@given(note_text, note_text, st.sampled_from(["What is the plan budget?", "Summarise @a.md", "计划"]))
def test_its_replies_always_pass_the_citation_check(text, title, question):
    passage = Passage(n=1, path="v/a.md", anchor="v/a.md", title=title, line=1, text=f"{text} plan budget 计划 {text}")
    data = {"query": question, "relevance": {"confidence": 1.0}}
    results = [
        ToolResult(call_id=name, name=name, status="ok", passages=[passage], data=data)
        for name in ("local_search", "read_file")
    ]

    async def reply():
        request = Request([Message("user", question, said=question, results=results)], [])
        return [piece async for piece in LocalProvider().complete(request)][-1].text

    answer = asyncio.run(reply())
    citations, warnings = check_citations(answer, lambda _: {1: passage}, lambda _: False)
    assert warnings == []
    assert citations or answer.startswith(("I found no", "笔记里没有"))


async def test_a_count_says_in_words_what_was_counted(ask):
    end = await ask("Which projects are paused?")
    totals = [citation.passage.text for citation in end.citations if citation.passage.kind == "total"]
    assert totals == ["1 note (type: project, status: paused, no templates)"]
