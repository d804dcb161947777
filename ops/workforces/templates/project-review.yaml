# project-review: two scouts side by side, then a role that weighs what they found.
id: project_review
title: Project review
description: Late work and risks in your projects, and which to settle first.
schedule: cron:0 9 * * 1
roles:
  - id: delivery
    goal: Find the overdue tasks and the idle projects.
    skills: [delivery-check]
  - id: risks
    goal: Find the risks that nothing answers yet.
    skills: [risk-review]
  - id: editor
    goal: Choose the three things to settle first this week.
    depends_on: [delivery, risks]
