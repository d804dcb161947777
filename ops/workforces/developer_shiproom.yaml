id: developer_shiproom
version: 1
title: Developer shiproom
description: Release readiness of the repository that it is run in, docs that lag the code, and a test plan.
project_selector: {active: true}
schedule: manual
provider_policy: {primary: local}
roles:
  - id: docs_reviewer
    goal: Find the docs that no longer match the code.
    skills: [docs-check]
    toolsets: [research, git]
    acceptance_criteria:
      - Each finding cites the doc's line.
    produces_artifacts: [lagging_docs]

  - id: test_planner
    goal: Plan the tests for the changes since the last release.
    skills: [test-planning]
    toolsets: [research, git]
    acceptance_criteria:
      - Changed code that no test reaches has a case of its own.
    produces_artifacts: [test_plan]

  - id: release_manager
    goal: Say whether the repository is ready to release, and what is in the way.
    skills: [release-check]
    toolsets: [research, git]
    depends_on: [docs_reviewer, test_planner]
    consumes_artifacts: [lagging_docs, test_plan]
    acceptance_criteria:
      - What blocks the release is set apart from what can follow it.
    produces_artifacts: [verdict]
