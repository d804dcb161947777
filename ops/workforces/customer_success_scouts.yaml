id: customer_success_scouts
version: 1
title: Customer success scouts
description: Promises to customers, follow-ups at risk, and lessons.
project_selector: {active: true}
schedule: "cron:30 9 * * 1-5"
provider_policy: {primary: local}
roles:
  - id: promise_keeper
    goal: Find the promises to customers that are late, near or untracked.
    skills: [promise-audit]
    acceptance_criteria:
      - Each promise is cited where it was made.
    produces_artifacts: [promises]

  - id: account_watcher
    goal: Find the customers who need a call, and what about.
    skills: [account-watch]
    depends_on: [promise_keeper]
    consumes_artifacts: [promises]
    acceptance_criteria:
      - Each customer at risk has one next contact.
    produces_artifacts: [accounts]

  - id: lesson_scout
    goal: Gather what dealing with customers has taught.
    skills: [customer-lessons]
    depends_on: [account_watcher]
    consumes_artifacts: [accounts]
    acceptance_criteria:
      - No lesson names a customer.
    produces_artifacts: [lessons]
