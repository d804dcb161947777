from datetime import date, timedelta

import pytest

from sbtui.agent.framing.buddhi import first_reads, strategy
from sbtui.agent.framing.manas import notice


@pytest.mark.parametrize(
    ("intent", "texts"),
    [
        ("talk", ["hi", "Thanks!", "What can you do?", "你好"]),
        ("tasks", ["What are my top open loops and the best next 3 actions?", "What's overdue?", "我有哪些待办？"]),
        ("finished", ["What did I finish last week?", "How many tasks have we completed?", "上周完成了哪些任务？"]),
        ("agenda", ["What's coming up?", "What is happening next week?", "Key dates for Alpha"]),
        ("question", ["What is happening with Alpha?", "When did I finish the book?"]),
        ("decisions", ["List my decisions", "What did we decide about pricing?"]),
        ("notes", ["What changed last week?", "Which notes are tagged #customer?", "What did I do yesterday?"]),
        ("action", ["Please rename the launch note", "Write a post about it"]),
        ("question", ["When does Alpha ship?", "How do I list tasks by date?", "Update me on Alpha", "如何管理任务？"]),
    ],
)
def test_the_intent_is_noticed(intent, texts):
    assert [notice(text).intent for text in texts] == [intent] * len(texts)


def test_a_follow_up_keeps_its_subject_and_a_new_question_does_not():
    assert "alpha" in notice("and who owns it?", "When does Alpha ship?").query
    assert notice("Who owns Beta?", "When does Alpha ship?").query == "Who owns Beta?"


def test_a_list_is_narrowed_by_topic_and_day():
    noticed = notice("Which tasks are overdue for Kestrel?")
    yesterday = str(date.today() - timedelta(days=1))
    assert strategy(noticed, "ask") == "exact list"
    assert first_reads(noticed, "ask") == [("open_loops", {"topic": "kestrel", "due": yesterday})]


def test_a_mentioned_note_narrows_a_list_by_its_name():
    assert notice("open tasks in @vault/01_projects/project-alpha.md").topic == "project alpha"


def test_decide_mode_also_reads_earlier_decisions():
    assert [name for name, _ in first_reads(notice("Monthly or yearly pricing?"), "decide")] == [
        "local_search",
        "decisions",
    ]
