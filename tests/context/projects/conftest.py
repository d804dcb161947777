import pytest

from sbtui.notes.ingest import ingest
from tests.support.chats import MARKER

VAULT = {
    "10 Projects/README.md": "# All projects\n",
    "10 Projects/alpha.md": "---\naliases: [Probe]\n---\n# Project Alpha\n\n"
    "Alpha ships in May. We chose [[0002-radio]].\n\n- [ ] own task 📅 2020-01-01\n",
    "10 Projects/Beta.md": "# Beta overview\n\nBeta ships in June.\n",
    "10 Projects/Beta/plan.md": "# Plan\n\n- [ ] nested task\n\nDecision: Beta uses Postgres\n",
    "10 Projects/Beta/quokka-pay.md": f"---\nprivate: true\n---\nBeta ships a bonus, {MARKER}.\n\n- [ ] pay {MARKER}\n",
    "10 Projects/Beta2.md": "# Beta2\n\n- [ ] not in Beta\n",
    "10 Projects/quokka-deal.md": f"---\nprivate: true\n---\n# Quokka deal\n\n- [ ] sell {MARKER}\n",
    "10 Projects/old.md": "---\nstatus: Done\n---\n# Old\n",
    "10 Projects/Archive/older/a.md": "# A\n",
    "10 Projects/Templates/new.md": "# New\n",
    "Archive/Projects/gone.md": "# Gone\n",
    "daily.md": "- [ ] linked task [[Probe]]\n- [ ] tagged task #project/alpha\n- [ ] unrelated task\n\n"
    "## [[alpha]]\n\n- [ ] task under a heading\n\n"
    "## Other\n\nSee [[alpha]]. The ferry ships daily.\n\n- [ ] later task\n",
    "meeting.md": '---\nproject: "[[alpha|Alpha]]"\n---\n- [ ] meeting task\n\nDecision: no pre-orders\n',
    "decisions/0001-case.md": "# Steel case\n\nStatus: accepted\n\nFor [[alpha]].\n",
    "decisions/0002-radio.md": "# Use LoRa\n\nStatus: accepted\n",
    "decisions/0003-lunch.md": "# Free lunch\n\nStatus: accepted\n",
}


@pytest.fixture
def vault(write_notes):
    folder = write_notes(VAULT)
    ingest([folder], embed=False)
    return folder
