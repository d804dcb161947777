# topic-watch: no report, so it needs a model to propose anything. Put your own question in the goal.
id: topic_watch
title: Topic watch
description: A model reads your notes on one question, and proposes next steps.
schedule: manual
roles:
  - id: researcher
    goal: What is still undecided about the launch?
    toolsets: [research]
    acceptance_criteria:
      - Each proposal cites the note that raises the question.
