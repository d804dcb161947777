# note-keeper: one role with two skills.
id: note_keeper
title: Note keeper
description: Broken links and notes that have gone out of date.
schedule: cron:0 10 1 * *
roles:
  - id: keeper
    goal: Find the links and notes that would mislead a reader.
    skills: [link-repair, note-freshness]
