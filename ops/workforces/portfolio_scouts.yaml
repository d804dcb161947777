id: portfolio_scouts
version: 1
title: Portfolio scouts
description: How each project stands, with its stale work, overdue tasks, risks and lessons.
project_selector: {active: true}
schedule: "cron:0 9 * * 1-5"
provider_policy: {primary: local}
roles:
  - id: delivery_scout
    goal: Find the tasks that are overdue and the projects that have gone idle.
    skills: [delivery-check]
    acceptance_criteria:
      - Work that can still be saved comes before work that is dead.
    produces_artifacts: [task-registry.md]

  - id: risk_scout
    goal: Find the risks to live projects, and which of them nothing answers.
    skills: [risk-review]
    acceptance_criteria:
      - Each risk is one that a note names.
    produces_artifacts: [risks]

  - id: lesson_scout
    goal: Gather the lessons that the projects have taught.
    skills: [lesson-harvest]
    acceptance_criteria:
      - Each lesson makes sense without its note.
    produces_artifacts: [lessons-learned.md]

  - id: portfolio_lead
    goal: Say how each project stands, and which most needs attention.
    skills: [portfolio-status]
    depends_on: [delivery_scout, risk_scout]
    consumes_artifacts: [task-registry.md, risks]
    acceptance_criteria:
      - One project is named as the first, with the reason.
    produces_artifacts: [portfolio-dashboard.md, evergreen.md, flow.md]
