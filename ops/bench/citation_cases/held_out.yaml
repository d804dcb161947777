# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
- passages:
  - path: jobs/Offers.md
    about: "updated: 2033-04-11"
    text: |
      Lumen: 92k base, 15% bonus, 25 days off, 3 days in the office, answer by 18 April.
      Fernway: 86k base, 0.2% equity over 4 years, 30 days off, fully remote, answer by 22 April.
      Notice here is 8 weeks. Commute to Lumen would be 55 min each way. Recruiter: "there is room on the base".
  - path: bike/Service log.md
    text: |
      Chain replaced 6 Feb at 4,120 km (£38). Brake pads 19 March, £24. Now at 5,060 km. Tyres are 700x32, run at 60 psi,
      max 85. Saddle height 74.5cm. Next full service in October, about £120. Lock code 3907.
  faithful: |
    You have two offers [1].
    Lumen pays more, with a base of 92,000 and a 15% bonus [1].
    Fernway offers 86K plus 0.2% equity, vesting over four years [1].
    You would get 30 days of holiday at Fernway, against 25 at Lumen [1].
    Lumen expects you in the office three days a week [1].
    Lumen needs an answer by April 18 [1].
    You have until the 22nd to reply to Fernway [1].
    Your notice period is eight weeks [1].
    The commute would take 55 minutes in each direction [1].
    The recruiter hinted that "there is room on the base" [1].
    You changed the chain on February 6, at 4,120 km [2].
    The new chain cost £38 [2].
    The brake pads were done in March for £24 [2].
    The bike has covered just over 5,000 km [2].
    You keep the tyres at 60 psi [2].
    Don't pump the tyres beyond 85 psi [2].
    Your saddle is set at 74.5 cm [2].
    The next service is due in October [2].
    Expect to pay around £120 for it [2].
    The combination for the lock is 3907 [2].
  calculated: |
    Lumen's base is 6,000 higher [1].
    Fernway gives you 5 more days off [1].
    You have ridden another 940 km since [2].
    Parts have cost £62 in total [2].
    Fernway's deadline is 4 days later [1].
  changed: |
    Lumen's base is 95k [1].
    Fernway's equity is 2% [1].
    Your notice is 12 weeks [1].
    The recruiter said "there is no room on the base" [1].
    The chain was replaced on 16 February [2].
    The pads cost £42 [2].
    The saddle is at 75.4 cm [2].
    The lock code is 3709 [2].
  miscalculated: |
    Lumen's base is 8,000 higher [1].
    You have ridden another 840 km since [2].
    Parts have cost £72 in total [2].
  swapped: |
    Fernway's base is 92k [1].
    Lumen gives 30 days off [1].
    Fernway wants an answer by 18 April [1].
    The chain cost £24 [2].
    The brake pads were changed on 6 February [2].
  invented: |
    A third offer is in [[Offer from Quill]].
- passages:
  - path: app/Release 3.2 results.md
    about: "date: 2033-08-22"
    text: |
      | Platform | Users | Crash-free | Start-up | Rating |
      |---|---|---|---|---|
      | iOS | 48,300 | 99.7% | 1.2 s | 4.6 |
      | Android | 71,900 | 98.9% | 2.1 s | 4.2 |
      Rolled out 8-15 August. Support tickets fell from 340 to 210 a week. The download is 64 MB. 3.3 is planned for 3 October.
  - path: lab/Assay 17.md
    text: |
      Incubate 45 min at 37°C, spin at 3,000 g for 10 min, read at 450 nm. 24 samples, 3 failed QC. Controls averaged 0.21,
      treated 0.58. Kit lot 88214 expires 2034-01. Repeat on Wednesday with 48. Noor: "never thaw it twice".
  faithful: |
    Android has the larger audience, with 71,900 users [1].
    There are about 48,000 users on iOS [1].
    On iOS, 99.7% of sessions are crash-free [1].
    Android lags at 98.9% [1].
    The app starts in 1.2 seconds on iOS and 2.1 seconds on Android [1].
    iPhone users rate it 4.6 [1].
    Version 3.2 rolled out between August 8 and 15 [1].
    Weekly support tickets are down to 210 [1].
    Before the release you had 340 tickets a week [1].
    The next version, 3.3, is due on October 3 [1].
    Incubate the plate for 45 minutes at 37 °C [2].
    Then centrifuge for ten minutes [2].
    Absorbance is read at 450 nm [2].
    You ran 24 samples [2].
    Three of the 24 failed quality control [2].
    The treated samples averaged 0.58, compared with 0.21 for controls [2].
    The control mean was 0.21 [2].
    The kit (lot 88214) is good until January 2034 [2].
    On Wednesday you will repeat it with 48 samples [2].
    Noor's rule is "never thaw it twice" [2].
  calculated: |
    You have 120,200 users in total [1].
    Tickets dropped by 130 a week [1].
    Android starts 0.9 s slower [1].
    That leaves 21 usable samples [2].
    Tickets are down 38% [1].
  changed: |
    iOS has 43,800 users [1].
    Android's rating is 4.4 [1].
    The download is 46 MB [1].
    3.3 comes on 13 October [1].
    Incubate at 27°C [2].
    Read at 540 nm [2].
    Treated samples averaged 0.85 [2].
    Repeat it on Friday [2].
  miscalculated: |
    You have 121,200 users in total [1].
    Tickets dropped by 150 a week [1].
    Tickets are down 48% [1].
  swapped: |
    Android is 99.7% crash-free [1].
    iOS has 71,900 users [1].
    Android is rated 4.6 [1].
    Controls averaged 0.58 [2].
    Spin for 45 minutes [2].
  invented: |
    The web app does better [3].
- passages:
  - path: house/Kitchen refit.md
    text: |
      Budget is £16,000. Units came to £7,400, worktop £2,150, appliances £3,300. Fitter charges £260 a day and expects 9 days.
      Rip-out is on 5 May, and the units arrive 12 May. Room is 3.8 by 2.9 m. Tiles are on a 6 week lead time.
      Fitter: "order ten percent extra tiles".
  - path: kids/Swimming.md
    text: |
      Ada is in stage 5, Saturdays 9:30. Theo is in stage 2, Saturdays 10:15. £34 a month each. Ada swam 50m in 58 sec on
      14 June. Gala is 9 July, entries close 1 July. Pool shuts 4-17 Aug. Lockers take a £1 coin.
  faithful: |
    You have budgeted £16,000 for the kitchen [1].
    The units are the biggest item, at £7,400 [1].
    You paid £2,150 for the worktop and £3,300 for appliances [1].
    The fitter's day rate is £260 [1].
    He expects the job to take nine days [1].
    The old kitchen comes out on May 5 [1].
    The new units are delivered on May 12 [1].
    The room measures 3.8 m by 2.9 m [1].
    Tiles take six weeks to arrive [1].
    The fitter suggests ordering 10% extra [1].
    Ada's lesson is at 9:30 on Saturdays [2].
    Theo swims after her, at 10:15 [2].
    Ada has reached stage 5 [2].
    Theo is still in stage two [2].
    Lessons cost £34 per child per month [2].
    Ada's time for 50 metres is 58 seconds [2].
    The gala takes place on July 9 [2].
    You must enter the gala by July 1 [2].
    The pool is closed from August 4 to 17 [2].
    Bring a £1 coin for the locker [2].
  calculated: |
    You have spent £12,850 in total [1].
    Fitting comes to £2,340 [1].
    The units arrive 7 days after the rip-out [1].
    Theo's lesson is 45 minutes later [2].
    Lessons are £408 a year for each child [2].
  changed: |
    The budget is £18,000 [1].
    The worktop was £2,510 [1].
    The rip-out is on 15 May [1].
    Tiles take 8 weeks [1].
    Ada's lesson is at 9:45 [2].
    Lessons are £43 a month [2].
    The gala is on 19 July [2].
    The fitter said "order twenty percent extra tiles" [1].
  miscalculated: |
    You have spent £13,850 in total [1].
    Fitting comes to £2,430 [1].
    Theo's lesson is 30 minutes later [2].
  swapped: |
    The worktop cost £3,300 [1].
    The units arrive on 5 May [1].
    Theo's lesson is at 9:30 [2].
    Ada is in stage 2 [2].
    Entries close on 9 July [2].
  invented: |
    The plan is in house/kitchen-plan.pdf.
- passages:
  - path: charity/Grant report.md
    about: "date: 2033-11-30"
    text: |
      The grant was $150,000 over 2 years. Year one spent $68,400, of which $41,000 on staff. We served 1,275 families
      against a target of 1,000, at 6 sites. Volunteers gave 3,900 hours. The next report is due 2034-05-31, and the
      renewal opens in September. One parent wrote, "it got us through the winter".
  - path: net/Home network.md
    text: |
      Fibre is 500 down, 75 up, £36/mo, contract ends 14 Jan. Router is 192.168.1.1, NAS on port 5001 with 8 TB (5.2 used).
      Upstairs gets 180 Mbps, the shed 22. Guest wifi switches off at 23:00. ISP outage 3 Oct, 5 hours, got £9 back.
  faithful: |
    You received a two-year grant of $150,000 [1].
    First-year spending was $68,400 [1].
    Staff costs made up $41,000 of that [1].
    You helped 1,275 families [1].
    The goal was to serve 1,000 families [1].
    The programme ran at six locations [1].
    Volunteers put in nearly 4,000 hours [1].
    Your next report is due at the end of May 2034 [1].
    You can apply to renew in September [1].
    A parent said "it got us through the winter" [1].
    Your line is 500 Mbps down and 75 Mbps up [2].
    Broadband costs £36 a month [2].
    The contract runs out on January 14 [2].
    The router's address is 192.168.1.1 [2].
    The NAS listens on port 5001 [2].
    You have used 5.2 TB of its 8 TB [2].
    In the shed you get only 22 Mbps [2].
    The guest network turns off at 11 pm [2].
    The outage on October 3 lasted five hours [2].
    The ISP refunded you £9 [2].
  calculated: |
    You have $81,600 left [1].
    You beat the target by 275 families [1].
    Staff took 60% of the spending [1].
    The NAS has 2.8 TB remaining [2].
    Broadband is £432 a year [2].
  changed: |
    The grant was $105,000 [1].
    You served 1,725 families [1].
    There are 8 sites [1].
    The report is due on 31 March 2034 [1].
    The router is 192.168.0.1 [2].
    Upstairs gets 280 Mbps [2].
    The contract ends on 24 January [2].
    A parent wrote "it got us through the summer" [1].
  miscalculated: |
    You have $91,600 left [1].
    You beat the target by 375 families [1].
    Broadband is £423 a year [2].
  swapped: |
    Staff cost $68,400 [1].
    The target was 1,275 families [1].
    The shed gets 180 Mbps [2].
    The contract ends on 3 October [2].
    The grant was $68,400 [1].
  invented: |
    The audit confirmed this [1][6].
- passages:
  - path: history/Canal notes.md
    text: |
      Begun in 1793 and opened in 1805, the canal runs 38 miles with 29 locks. It cost £310,000, twice the estimate. The tunnel
      is 2,150 yards long. Traffic peaked in 1838 at 420,000 tons. The railway bought it in 1846, and it closed in 1944.
      Brindle called it "a ditch with ambitions" (p. 73).
  - path: team/Offsite.md
    about: "date: 2034-02-07"
    text: |
      16-18 May, Lake House. 22 going, 5 vegetarian, 2 still to confirm. Rooms €140 a night, coach €900 return, leaves 8:15.
      Deposit of 30% due 1 March; free cancellation until 16 April. Keynote 10am day 1, kayaks 3pm day 2.
  faithful: |
    Work on the canal started in 1793 [1].
    It opened in 1805 [1].
    It is 38 miles long and has 29 locks [1].
    Building it cost £310,000, double what was estimated [1].
    Its tunnel runs for 2,150 yards [1].
    The busiest year was 1838, with 420,000 tons carried [1].
    A railway company took it over in 1846 [1].
    The canal was abandoned in 1944 [1].
    Brindle describes it as "a ditch with ambitions" [1].
    The quotation is on page 73 [1].
    The offsite runs from May 16 to May 18 [2].
    Twenty-two people are attending [2].
    Five of them are vegetarian [2].
    Two people have yet to confirm [2].
    A room is €140 per night [2].
    The coach costs €900 and departs at 8:15 am [2].
    Pay the 30% deposit by March 1 [2].
    You can cancel at no cost until April 16 [2].
    The keynote is at 10:00 on the first day [2].
    Kayaking is on day two at 3 pm [2].
  calculated: |
    It took 12 years to build [1].
    The estimate was £155,000 [1].
    The other 17 eat meat [2].
    The railway bought it 8 years after the peak [1].
    The coach is about €41 per person [2].
  changed: |
    It was begun in 1739 [1].
    It has 39 locks [1].
    It cost £130,000 [1].
    Brindle called it "a river with ambitions" [1].
    The offsite starts on 15 May [2].
    Rooms are €160 [2].
    The coach leaves at 8:45 [2].
    The deposit is 50% [2].
  miscalculated: |
    It took 15 years to build [1].
    The other 19 eat meat [2].
    The railway bought it 18 years after the peak [1].
  swapped: |
    It opened in 1793 [1].
    It closed in 1846 [1].
    The deposit is due on 16 April [2].
    The coach costs €140 [2].
    The keynote is at 3pm [2].
  invented: |
    The agenda is in the note titled "Offsite agenda".
- passages:
  - path: money/Pension.md
    about: "updated: 2034-04-06"
    text: |
      Work pot is £84,600, the old Meridian one £19,250. I pay 6% and the firm pays 8%. Fees are 0.35% at work, 0.9% at
      Meridian. State pension from age 67, with 24 of 35 years so far. Adviser call 21 April, 4pm.
  - path: podcast/Episode 58.md
    text: |
      Recorded 9 Jan, out 23 Jan. Raw tape 94 min, cut to 52. 7,800 downloads in week one (best so far was 6,900). Ad at 14:30,
      sponsor pays $25 per thousand. Editor is $110 an episode. Guest: "boredom is a feature".
  faithful: |
    Your workplace pension is worth £84,600 [1].
    You also have £19,250 with Meridian [1].
    You contribute 6% of your salary [1].
    Your employer adds 8% [1].
    Meridian's fee of 0.9% is much higher than the 0.35% you pay at work [1].
    The work scheme charges 0.35% [1].
    You can draw the state pension at 67 [1].
    You have 24 qualifying years out of 35 [1].
    You speak to the adviser on April 21 at 4 pm [1].
    These figures date from April 2034 [1].
    Episode 58 was recorded on January 9 [2].
    It was released on January 23 [2].
    You cut 94 minutes of tape down to 52 [2].
    The final episode is 52 minutes long [2].
    It was downloaded 7,800 times in its first week [2].
    That beats your previous record of 6,900 [2].
    The ad break comes at 14:30 [2].
    The sponsor pays $25 for every 1,000 downloads [2].
    Editing costs $110 per episode [2].
    The guest's best line was "boredom is a feature" [2].
  calculated: |
    Together the pots hold £103,850 [1].
    That is 14% in total [1].
    You need 11 more years [1].
    It had 900 more downloads than the last record [2].
    It came out 14 days after recording [2].
  changed: |
    The work pot is £86,400 [1].
    The firm pays 9% [1].
    The state pension starts at 68 [1].
    The call is on 12 April [1].
    It came out on 25 January [2].
    It had 8,700 downloads [2].
    The editor is $120 [2].
    The guest said "boredom is a bug" [2].
  miscalculated: |
    Together the pots hold £104,850 [1].
    You need 13 more years [1].
    It had 1,900 more downloads than the last record [2].
  swapped: |
    The Meridian pot is £84,600 [1].
    The firm pays 6% [1].
    Meridian's fee is 0.35% [1].
    It was recorded on 23 January [2].
    The editor is paid $25 [2].
  invented: |
    Episode 59 is already recorded [4].
