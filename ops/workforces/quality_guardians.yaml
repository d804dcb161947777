id: quality_guardians
version: 1
title: Quality guardians
description: Failed turns and tools, flagged citations, unanswered questions, and searches that got worse.
project_selector: {active: true}
schedule: "cron:0 11 * * 1"
provider_policy: {primary: local}
roles:
  - id: failure_analyst
    goal: Sort the recent failures of turns and tools by cause.
    skills: [failure-triage]
    acceptance_criteria:
      - Each cause appears once.
    produces_artifacts: [failures]

  - id: citation_auditor
    goal: Check the answers whose citations were flagged.
    skills: [citation-audit]
    acceptance_criteria:
      - Each correction cites the note.
    produces_artifacts: [flagged_answers]

  - id: question_replayer
    goal: Ask past questions again, to find gaps in the notes and in search.
    skills: [question-replay]
    depends_on: [failure_analyst, citation_auditor]
    consumes_artifacts: [failures, flagged_answers]
    acceptance_criteria:
      - A gap in the notes is told from a fault of search.
    produces_artifacts: [gaps]
