# Questions about the sample notes. Model-labelled.
# Each case is the messages of one chat, then part of the path of the note that answers the last, with | between.
# {-4} is the date four days before this week's Monday, since the sample's dates move with the calendar.
follow-up:
  - What is the billing migration? | and who owns it? | billing-migration
  - What is the billing migration? | why is it blocked? | billing-migration
  - Tell me about Kestrel Pharmacies | when does it renew? | kestrel-pharmacies
  - Tell me about Greenfield Dairy | and when is the renewal? | greenfield-dairy
  - What happened with Casa Oliva? | who is their contact? | casa-oliva
  - What is the partner portal? | who owns it? | partner-portal
  - What was the gateway refresh? | what did we learn from it? | gateway-refresh
  - Who is Norvik? | what is their minimum order? | norvik-components
  - What is the trade fair? | how much does it cost? | trade-show
  - What is the battery drain problem? | and the fix? | battery-drain
  - What are audit reports? | what are the risks? | audit-reports
  - Who is Odile? | what did we promise her? | harbor-street
  - What is Project Alpha? | and its budget? | who owns it? | project-alpha
  - What was the alarm outage? | how long did it last? | alarm-outage
  - What is the partner portal? | How often is the database backed up? | security
  - Tell me about Kestrel Pharmacies | What about Casa Oliva? | casa-oliva
date:
  - What did I do last week? | daily/{-3}
  - What did I write about the contract last week? | daily/{-7}
  - Which meetings did we have last week? | norvik-contract-call
  - Who did I visit last week? | daily/{-6}
  - What did Tomás show me last week? | daily/{-4}
  - What did Sigrid say this week? | daily/{0}
  - What was discussed in the meeting two weeks ago? | alpha-trial-retro
  - Which call did we have three weeks ago? | kestrel-renewal-call
  - What happened on {-6}? | daily/{-6}
  - What did I do on {-7}? | daily/{-7}
  - What are the priorities this week? | weekly-sync
  - What went wrong six weeks ago? | alarm-outage
task:
  - What are my open tasks for Kestrel? | kestrel-pharmacies
  - Any open loops on hiring? | hiring
  - What is overdue for Casa Oliva? | casa-oliva
  - What tasks are left on the billing migration? | billing-migration
  - Show my overdue tasks | greenfield-dairy
  - What should I do next? | billing-migration
  - What are my top open loops? | billing-migration
  - List the todos about the restore test | security
  - What action items came out of the alarm outage review? | alarm-outage
  - Which tasks are open for the trade fair? | trade-show
  - What is the partner portal? | and what are its open tasks? | partner-portal
  - What do I need to do for Anders? | greenfield-dairy
