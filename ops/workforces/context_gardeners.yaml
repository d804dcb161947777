id: context_gardeners
version: 1
title: Context gardeners
description: Stale notes, broken links, missing knowledge, and memories to review.
project_selector: {active: true}
schedule: "cron:0 10 * * 1"
provider_policy: {primary: local}
roles:
  - id: source_keeper
    goal: Check that sources, project knowledge and memories are there and sound.
    skills: [knowledge-audit]
    acceptance_criteria:
      - Each fault comes with the command that mends it.
    produces_artifacts: [sources]

  - id: link_mender
    goal: Find the links that lead nowhere, and where they should lead.
    skills: [link-repair]
    depends_on: [source_keeper]
    consumes_artifacts: [sources]
    acceptance_criteria:
      - A missing note is one finding, however many link to it.
    produces_artifacts: [links]

  - id: note_weeder
    goal: Find the notes that would give an out-of-date answer.
    skills: [note-freshness]
    acceptance_criteria:
      - No note is called stale for its age alone.
    produces_artifacts: [stale_notes]
