# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
- passages:
  - path: flat/Mortgage options.md
    about: "updated: 2032-02-10"
    text: |
      Asking price 385k, we offered 372k and it was accepted on 28 Jan. Deposit 56,000.
      - Northway: 4.35% fixed for 5 years, £1,730 a month, fee £999
      - Calder: 4.1% fixed for 2 years, £1,685 a month, fee £1,495
      Survey booked 19 Feb (£650). Broker: "don't change jobs before completion". Lease has 112 years left.
  - path: choir/Spring concert.md
    text: |
      Sat 20 March, doors 7pm, we start 7.30. Church seats 240; sold 163 so far at £12, under 16s free. 38 singers but only
      4 tenors. Dress rehearsal Thursday 6-9. Organist fee £180. Interval 20 mins. Programme runs about 85 minutes.
  faithful: |
    The flat was listed at £385,000 [1].
    Your offer of £372,000 was accepted on January 28 [1].
    You are putting down £56,000 [1].
    Northway offers a five-year fix at 4.35% [1].
    With Northway you would pay £1,730 per month, plus a £999 fee [1].
    Calder's rate is lower, at 4.1%, but it is fixed for only two years [1].
    Calder's monthly payment is £1,685 [1].
    The survey is on 19 February and costs £650 [1].
    Your broker warned, "don't change jobs before completion" [1].
    There are 112 years remaining on the lease [1].
    The concert is on Saturday, March 20 [2].
    Doors open at 7:00 PM for a 7:30 start [2].
    The church has room for 240 people [2].
    You have sold 163 tickets [2].
    Tickets are £12, and children under 16 get in free [2].
    The choir has 38 singers, just four of them tenors [2].
    The dress rehearsal is on Thursday from 6 to 9 pm [2].
    The organist is paid £180 [2].
    There is a twenty-minute interval [2].
    The music lasts roughly 85 minutes [2].
  calculated: |
    Calder is £45 a month cheaper [1].
    Its fee is £496 higher [1].
    You got the price down by £13,000 [1].
    There are 77 seats left [2].
    Ticket sales come to £1,956 [2].
  changed: |
    You offered £327,000 [1].
    Northway's rate is 4.53% [1].
    The survey is on 9 February [1].
    The lease has 121 years left [1].
    The concert is on 21 March [2].
    You have sold 136 tickets [2].
    Tickets are £15 [2].
    The broker said "change jobs after completion" [1].
  miscalculated: |
    Calder is £55 a month cheaper [1].
    There are 87 seats left [2].
    Ticket sales come to £1,856 [2].
  swapped: |
    Calder's rate is 4.35% [1].
    Northway's fee is £1,495 [1].
    The survey is on 28 January [1].
    The interval is 85 minutes [2].
    The organist's fee is £12 [2].
  invented: |
    A third lender is compared in [[Lenders 2032]].
- passages:
  - path: sales/Pipeline.md
    about: "date: 2032-06-03"
    text: |
      | Account | Stage | Value | Close | Seats |
      |---|---|---|---|---|
      | Tamarind | legal | $72,000 | 2032-06-20 | 150 |
      | Bexley | demo | $31,500 | 2032-07-15 | 60 |
      | Orchard | trial | $18,000 | 2032-06-28 | 35 |
      Quota for the quarter is $210k, closed $124k. Win rate 28%. Discounts above 15% go to Farah.
  - path: ml/Run 41.md
    text: |
      Fine-tuned for 3 epochs on 52k examples, lr 2e-5, batch 64. Took 6h40 on 4 GPUs and cost $88. Dev accuracy 91.4
      (run 40 got 89.7), test 90.2. Loss spiked at step 1,800. Next: try 5 epochs. Lin says "the labels are the ceiling".
  faithful: |
    You have three open deals [1].
    The largest is Tamarind, worth $72,000 [1].
    Tamarind is with legal and should close on June 20 [1].
    Bexley is a $31.5K deal for 60 seats [1].
    It is expected to close in July [1].
    Orchard is trialling with 35 seats [1].
    Two deals close in June: Tamarind on the 20th and Orchard on the 28th [1].
    You have closed $124,000 against a quota of $210,000 [1].
    Your win rate is 28% [1].
    Farah must approve any discount over 15% [1].
    Run 41 trained for three epochs on 52,000 examples [2].
    The learning rate was 2e-5 and the batch size 64 [2].
    Training took 6 hours and 40 minutes on four GPUs [2].
    The run cost $88 [2].
    Dev accuracy improved from 89.7 to 91.4 [2].
    On the test set it scored 90.2 [2].
    The previous run reached 89.7 [2].
    There was a loss spike around step 1,800 [2].
    The plan is to try five epochs next [2].
    Lin believes "the labels are the ceiling" [2].
  calculated: |
    The pipeline totals $121,500 [1].
    You need $86,000 more to reach quota [1].
    You are at 59% of quota [1].
    Dev accuracy is up 1.7 points [2].
    That is 245 seats in all [1].
  changed: |
    Tamarind is worth $27,000 [1].
    Bexley closes on 25 July [1].
    The quota is $240k [1].
    The win rate is 38% [1].
    The batch size was 32 [2].
    Dev accuracy was 94.1 [2].
    It cost $188 [2].
    Lin says "the model is the ceiling" [2].
  miscalculated: |
    The pipeline totals $112,500 [1].
    You need $96,000 more to reach quota [1].
    You are at 69% of quota [1].
  swapped: |
    Bexley is worth $72,000 [1].
    Orchard closes on 20 June [1].
    Tamarind wants 60 seats [1].
    Test accuracy was 91.4 [2].
    The win rate is 15% [1].
  invented: |
    Run 42 did better [3].
- passages:
  - path: kitchen/Sourdough.md
    text: |
      500g flour, 360g water, 100g starter, 11g salt. Bulk 5 hours at 24°C, folds every 30 min for the first 2 hours.
      Fridge 12-16h. Bake at 250 for 20 min with the lid, then 230 for 25 min without. Cool for an hour. "Under is worse than over."
  - path: pets/Miso.md
    about: "born: 2026-04-09"
    text: |
      Weighed 4.8 kg on 3 Nov, was 5.3 in May. Thyroid pill 2.5mg morning and night. Booster due 14 Feb. Bloods every
      3 months, £96 a time. Insurance £31/month with a £150 excess. Chip 9851 2100 4437. Cattery is £16 a night.
  faithful: |
    The recipe uses 500 g of flour and 360 g of water [1].
    Add 100 grams of starter and 11 grams of salt [1].
    Let it rise for five hours at 24 °C [1].
    Fold the dough every half an hour during the first two hours [1].
    It then goes in the fridge for 12 to 16 hours [1].
    Bake covered for 20 minutes at 250 °C [1].
    Take the lid off and bake for another 25 minutes at 230 °C [1].
    Wait 1 hour before slicing [1].
    Your rule of thumb is "under is worse than over" [1].
    You need half a kilo of flour [1].
    Miso was born on April 9, 2026 [2].
    She weighed 4.8 kg in November [2].
    That is down from 5.3 kg in May [2].
    She takes a 2.5 mg thyroid pill twice a day [2].
    Her booster is due on February 14 [2].
    She needs blood tests every three months [2].
    Each blood test costs £96 [2].
    Insurance is £31 per month [2].
    The insurance excess is £150 [2].
    A night at the cattery costs £16 [2].
  calculated: |
    It bakes for 45 minutes in total [1].
    The water is 72% of the flour [1].
    She has lost 0.5 kg [2].
    Insurance costs £372 a year [2].
    The dough weighs 971 g altogether [1].
  changed: |
    Use 380 g of water [1].
    Bulk takes 7 hours [1].
    Start the bake at 260 [1].
    Add 15 g of salt [1].
    She weighed 4.3 kg [2].
    The pill is 25 mg [2].
    The booster is due on 4 February [2].
    The excess is £250 [2].
  miscalculated: |
    It bakes for 40 minutes in total [1].
    She has lost 0.8 kg [2].
    Insurance costs £327 a year [2].
  swapped: |
    Use 100 g of salt [1].
    You need 360 g of flour [1].
    The cattery is £31 a night [2].
    The booster is due on 3 November [2].
    Bloods cost £150 [2].
  invented: |
    The rye version is in kitchen/rye.md.
- passages:
  - path: council/Bus consultation.md
    about: "date: 2032-09-14"
    text: |
      1,932 responses, 64% against cutting route 17. The route carries 410 people a day and loses £118,000 a year.
      Option A keeps it hourly and saves £45,000. Option B ends it in April 2033. The vote is on 6 October, and needs
      26 of 51 members. Cllr Ames called it "a lifeline, not a luxury".
  - path: study/Spanish.md
    text: |
      B1 exam 22 Nov, fee €175, pass mark 60%. Mock: reading 78, listening 54, writing 66. Tutor Tue + Thu 8am, €22 a
      lesson. 1,340 cards, 40 new a week. Streak 212 days. Trip to Seville 3-10 Dec.
  faithful: |
    The consultation drew 1,932 responses [1].
    Nearly two thirds (64%) opposed cutting route 17 [1].
    About 400 people use the route each day [1].
    It runs at an annual loss of £118,000 [1].
    An hourly service would save £45K [1].
    Under Option B, the route closes in April 2033 [1].
    Councillors vote on October 6 [1].
    It takes 26 votes to pass [1].
    The council has 51 members [1].
    Councillor Ames described the bus as "a lifeline, not a luxury" [1].
    Your B1 exam is on November 22 [2].
    It costs €175 to sit [2].
    You need 60% to pass [2].
    Reading was your best mock score, at 78 [2].
    At 54, listening is below the pass mark of 60 [2].
    You scored 66 in writing [2].
    Lessons are on Tuesdays and Thursdays at 8:00 [2].
    Your tutor charges €22 per lesson [2].
    Your deck has 1,340 cards, and you add 40 each week [2].
    You will be in Seville from December 3 to December 10 [2].
  calculated: |
    Option A would still leave a loss of £73,000 [1].
    The vote is 22 days after the report [1].
    You are 6 points short in listening [2].
    The trip lasts 7 days [2].
    Reading is 24 higher than listening [2].
  changed: |
    There were 1,392 responses [1].
    46% were against [1].
    It loses £181,000 a year [1].
    The vote is on 16 October [1].
    The exam is on 12 November [2].
    You got 87 in reading [2].
    A lesson is €25 [2].
    Ames called it "a luxury, not a lifeline" [1].
  miscalculated: |
    Option A would still leave a loss of £63,000 [1].
    The trip lasts 9 days [2].
    Reading is 34 higher than listening [2].
  swapped: |
    Option A saves £118,000 [1].
    You got 78 in listening [2].
    Your writing score was 54 [2].
    The exam fee is €22 [2].
    The exam is on 3 December [2].
  invented: |
    The operator disputes this [7].
- passages:
  - path: infra/Backups.md
    text: |
      Nightly at 01:30, about 340 GB, takes 50 min. We keep 14 dailies, 8 weeklies and 12 monthlies. Offsite copy costs
      $61/mo. Last restore drill 2032-04-17 took 3h10; the RTO is 4 hours and the RPO 24. Key rotates every 180 days.
  - path: people/Gran.md
    about: "birthday: 1941-12-02"
    text: |
      Born in Cork, came over in 1959 at 17 with £5. Married 1964, 3 children, 7 grandchildren. Nursed for 34 years.
      Visiting is 2-5pm, room 18. Likes a call on Sundays. Always says "sure it'll be grand". Party on 4 Dec, 30 coming.
  faithful: |
    Backups run every night at 1:30 am [1].
    Each is around 340 GB [1].
    A backup takes 50 minutes to finish [1].
    You retain 14 daily, 8 weekly and 12 monthly copies [1].
    Monthly backups go back 12 months [1].
    Offsite storage is $61 a month [1].
    The most recent restore test was on April 17, 2032 [1].
    The restore took 3 hours 10 minutes, within the 4-hour RTO [1].
    The recovery point objective is 24 hours [1].
    The encryption key is rotated every 180 days [1].
    Your gran was born on 2 December 1941 [2].
    She emigrated in 1959, aged seventeen [2].
    She arrived with only £5 [2].
    She got married in 1964 [2].
    She has three children and seven grandchildren [2].
    She worked as a nurse for 34 years [2].
    You can visit between 2 and 5 pm [2].
    She is in room 18 [2].
    Her saying is "sure it'll be grand" [2].
    Thirty people are coming to the party on December 4 [2].
  calculated: |
    You keep 34 copies in total [1].
    Offsite storage costs $732 a year [1].
    Visiting lasts 3 hours [2].
    The party is 2 days after her birthday [2].
    She married 5 years later [2].
  changed: |
    Backups run at 03:30 [1].
    Each is 430 GB [1].
    Offsite costs $16 a month [1].
    The key rotates every 90 days [1].
    She came over in 1969 [2].
    She nursed for 43 years [2].
    She is in room 81 [2].
    The party is on 14 December [2].
  miscalculated: |
    You keep 36 copies in total [1].
    Offsite storage costs $722 a year [1].
    The party is 6 days after her birthday [2].
  swapped: |
    You keep 8 dailies [1].
    The RTO is 24 hours [1].
    She married in 1959 [2].
    She has 7 children [2].
    The party is on 2 December [2].
  invented: |
    Her story is in the note titled "Cork years".
- passages:
  - path: book/Contract.md
    text: |
      Advance $24,000, paid in thirds. Royalty 10% on hardback, 7.5% on paperback, 25% on ebook. Manuscript of 90,000 words
      due 2033-01-31; I'm at 61,500. Agent takes 15%. Publication autumn 2033, first run 4,000. Editor: "cut the prologue".
  - path: house/Energy.md
    about: "date: 2032-12-01"
    text: |
      | Month | Gas kWh | Electric kWh | Bill |
      |---|---|---|---|
      | September | 310 | 205 | £94 |
      | October | 780 | 228 | £139 |
      | November | 1,420 | 251 | £197 |
      Direct debit is £135. Fix ends 31 March, exit fee £75. Thermostat 19°C, on 6:30-8 and 17-22.
  faithful: |
    Your advance is $24,000, in three instalments [1].
    You earn 10% on hardbacks and 7.5% on paperbacks [1].
    Ebooks pay the best royalty, at 25% [1].
    The manuscript is due on January 31, 2033 [1].
    It should be 90,000 words long [1].
    You have written 61,500 words of the manuscript [1].
    Your agent's commission is 15% [1].
    The book comes out in the autumn of 2033 [1].
    The first printing is 4,000 copies [1].
    Your editor told you to "cut the prologue" [1].
    November's bill was the highest, at £197 [2].
    Gas use climbed from 310 kWh in September to 1,420 kWh in November [2].
    In October you used 228 kWh of electricity [2].
    The September bill was under £100 [2].
    Your direct debit is £135 [2].
    The October bill of £139 was slightly more than your £135 direct debit [2].
    Your fixed tariff runs out on March 31 [2].
    Leaving early would cost £75 [2].
    The thermostat is set to 19 degrees [2].
    The heating comes on at 6:30 in the morning [2].
  calculated: |
    You have 28,500 words to go [1].
    The instalments are $8,000 each [1].
    The three bills total £430 [2].
    November cost £58 more than October [2].
    You have written 68% of the book [1].
  changed: |
    The advance is $42,000 [1].
    The paperback royalty is 8.5% [1].
    It is due on 13 January [1].
    The editor said "expand the prologue" [1].
    November's bill was £179 [2].
    The exit fee is £57 [2].
    The fix ends on 31 May [2].
    The thermostat is at 21°C [2].
  miscalculated: |
    You have 38,500 words to go [1].
    The three bills total £440 [2].
    November cost £68 more than October [2].
  swapped: |
    The ebook royalty is 10% [1].
    Your agent takes 25% [1].
    October's bill was £197 [2].
    The exit fee is £135 [2].
    September's gas use was 780 kWh [2].
  invented: |
    December was higher [2][9].
