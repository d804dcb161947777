id: daily_operator_briefing
version: 1
title: Daily operator briefing
description: Today's approvals, sessions, priorities and proposals.
project_selector: {active: true}
schedule: "cron:30 8 * * 1-5"
provider_policy: {primary: local}
roles:
  - id: inbox_clerk
    goal: List the approvals and background sessions that wait for the user.
    skills: [inbox-check]
    acceptance_criteria:
      - Each entry says what it is waiting for.
    produces_artifacts: [inbox]

  - id: day_planner
    goal: Pick the tasks that have to be done today.
    skills: [day-plan]
    acceptance_criteria:
      - No more than three tasks are chosen.
    produces_artifacts: [priorities]

  - id: briefer
    goal: Put the day in order, with the proposals that await review.
    skills: [morning-brief]
    depends_on: [inbox_clerk, day_planner]
    consumes_artifacts: [inbox, priorities]
    acceptance_criteria:
      - The first sentence is the first thing to do.
    produces_artifacts: [briefing]
