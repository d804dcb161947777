id: x_agent_engineering_publisher
version: 1
title: X publisher for agent engineering
description: Draft posts on governed agents, from the notes, for the review queue.
project_selector: {active: true}
schedule: "cron:30 9 * * 1-5"
provider_policy: {primary: local}
roles:
  - id: drafter
    goal: Draft posts for X on governed agents, from notes that are not private.
    skills: [post-drafting]
    toolsets: []  # so that even a model on the device sees no private note
    acceptance_criteria:
      - Each post is whole, fits in 280 characters and says only what a note says.
    produces_artifacts: [drafts]

  - id: editor
    goal: Check the drafts against their notes, and say which should go first.
    skills: [post-review]
    toolsets: []
    depends_on: [drafter]
    consumes_artifacts: [drafts]
    acceptance_criteria:
      - Whatever should not be public is flagged.
    produces_artifacts: [review]
