id: integration_watchtower
version: 1
title: Integration watchtower
description: Provider and connector readiness, missing credentials, and MCP tools that changed.
project_selector: {active: true}
schedule: "cron:0 12 * * 1"
provider_policy: {primary: local}
roles:
  - id: credential_checker
    goal: Check that the providers and connectors in use have what they need.
    skills: [credential-check]
    acceptance_criteria:
      - Each fault names its variable or setting, and never a key.
    produces_artifacts: [readiness]

  - id: mcp_watcher
    goal: Review the MCP servers that failed or whose tools have changed.
    skills: [mcp-drift]
    depends_on: [credential_checker]
    consumes_artifacts: [readiness]
    acceptance_criteria:
      - Each change is judged by what it lets a model do.
    produces_artifacts: [mcp_changes]
