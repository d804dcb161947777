id: solo_operator_agent_team
version: 1
title: Solo operator agent team
description: The week's research, content, operations, developer-support and guardrail proposals.
project_selector: {active: true}
schedule: "cron:0 8 * * 1"
provider_policy: {primary: local}
roles:
  - id: researcher
    goal: Choose what to find out this week.
    skills: [research-agenda]
    acceptance_criteria:
      - The chosen question has a first step.
    produces_artifacts: [research]

  - id: writer
    goal: Choose what to write this week.
    skills: [content-plan]
    acceptance_criteria:
      - The chosen piece has material in the notes.
    produces_artifacts: [content]

  - id: support_engineer
    goal: Put the open bugs and tickets in order.
    skills: [support-triage]
    acceptance_criteria:
      - The first bug has a next step.
    produces_artifacts: [bugs]

  - id: guardrail_officer
    goal: Check that the limits on agents still hold.
    skills: [guardrail-review]
    acceptance_criteria:
      - No proposal loosens a limit.
    produces_artifacts: [guardrails]

  - id: operator
    goal: Fit the week's deadlines and the team's proposals into one plan.
    skills: [week-plan]
    depends_on: [researcher, writer, support_engineer, guardrail_officer]
    consumes_artifacts: [research, content, bugs, guardrails]
    acceptance_criteria:
      - The plan is one that a single person can carry out.
    produces_artifacts: [week_plan]
