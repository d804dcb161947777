# Model-written and model-labelled. `local` was tuned on the first two thirds of each list.
# An answerable question has a pattern that its answer matches.
answerable:
  How much cash do we have left?: 316,000
  What do we burn each month?: 58,900
  Who is our biggest client?: largest customer
  Can buyers get their money back?: full refund
  How often is the data saved somewhere safe?: every 6 hours
  Who are the candidates for the job?: Amara
  Who are our rivals?: clipboard|FrostGuard
  What happens when an employee quits?: access is removed
  How do I revert a bad firmware?: pin the previous
  What is the cheapest subscription?: Corner
  Do charities have to pay?: Food banks
  Who is the boss?: Managing director
  How long is the guarantee on the modules?: 24 months
  What if Norvik falls through?: Teller
  How often do we blog?: every two weeks
  Which day is free of calls?: Wednesday
  What's our income?: 41,300
  Why is invoicing stuck?: cannot import
  What commission do resellers get?: 15%
  What is our runway?: 18 months
  Who is the designer?: Wen Li
  How many staff are there?: six people
  What do we spend per month?: 58,900
  Is there a rebate for paying annually?: discount of 10%
  How fast do we respond to emergencies?: within 15 minutes
  What usually triggers bogus alerts?: door left open
  Where is the signing secret stored?: hardware tokens|office safe
  What position are we recruiting for?: field technician
  Why does the power run out so quickly?: voltage sags
  How frequently does the sensor measure?: every 5 minutes
  When do we deploy new versions?: Tuesday
  Which customer was overcharged?: Casa Oliva|billed him twice
  Who was our earliest client?: first customer
  What does Greenfield produce?: cheese
  What's the smallest purchase Norvik accepts?: 2,000
  How accurate must the new sensor be?: '0.3'
  Do small purchases need sign-off?: under \$200
  What can the AI do by itself?: read and propose|drafts a reply
  Was the gateway project delayed?: two weeks late
  What did Anders dislike?: magnet
  When should I ring Odile?: before noon
  How much money comes in each month?: 41,300
  How long until the money runs out?: 18 months
  How many people applied?: 23 applicants
  Who takes care of the bills?: Ines
  How long do we keep copies of the database?: 35 days
  What should I do if a sensor stops reporting?: gateway is online
  Which part breaks most often?: damaged cable
  When is the team meeting?: '9:30'
  Which articles get the most readers?: real number
  Can reports be downloaded as a spreadsheet?: CSV
  How many clients have been transferred to the new invoicing?: '96'
  Who is the backup vendor?: Teller
  When do we beat the competition?: lost stock
  What is the spending limit for the AI?: \$5 a day
  How long does setup take with the new probe?: under 10|70 minutes
  What kind of business is Casa Oliva?: restaurant
  How much does Kestrel pay us?: 5,976
  Why were the alarms down in November?: suspended
  What is the down payment for the first batch?: 22,500
  What is the delay before an alert goes off?: 10 minutes
unanswerable:
- What is the wifi password?
- How many vacation days do I get?
- Who is our lawyer?
- What is the capital of France?
- When is my dentist appointment?
- How do I bake sourdough bread?
- What is our office rent?
- Who are our investors?
- What's the weather tomorrow?
- How much tax did we pay?
- What car do I drive?
- Which programming language is best?
- What is the door code?
- Who is our accountant?
- Where do I park?
- What is the dress code?
- How much is my mortgage?
- When is my mother's birthday?
- What is our health insurance provider?
- Which laptop should I buy?
- How tall is Everest?
- What is our logo colour?
- Do we offer parental leave?
- What time is lunch?
- Who cleans the office?
- How do I learn guitar?
- Who is our landlord?
- What is my bank PIN?
- How big is our marketing budget?
- When is the Christmas party?
- What pension scheme do we use?
- How do I claim sick pay?
- Which gym do I go to?
- What is my shoe size?
- Where did we go on the company retreat?
- Who designed the Eiffel Tower?
