# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
- passages:
  - path: move/Removals.md
    about: "updated: 2035-06-02"
    text: |
      Keys on 27 June at noon, old flat handed back 30 June. Pickford quoted £1,340 with packing, Vanman £690 without.
      About 45 boxes. Storage is £28 a week for 50 sq ft. Parking permit £42, apply 10 days ahead. Broadband goes live 4 July.
      Landlord: "leave it as you found it". Deposit was £1,575.
  - path: gym/Block 6.md
    text: |
      | Lift | Start | Now | Goal |
      |---|---|---|---|
      | Squat | 95 kg | 110 kg | 120 kg |
      | Bench | 65 kg | 72.5 kg | 80 kg |
      | Deadlift | 125 kg | 145 kg | 160 kg |
      5 sets of 3, rest 3 min. Deload in week 7. Protein 150g a day. Test day is 12 Aug.
  faithful: |
    You collect the keys at 12:00 on June 27 [1].
    The old flat has to be returned by June 30 [1].
    Pickford would charge £1,340, packing included [1].
    Vanman is the cheaper option at £690 [1].
    You expect to have around 45 boxes [1].
    A 50 sq ft storage unit is £28 per week [1].
    Apply for the £42 parking permit ten days in advance [1].
    You won't have internet until July 4 [1].
    Your landlord asked you to "leave it as you found it" [1].
    You should get your £1,575 deposit back [1].
    Your squat has gone from 95 kg to 110 kg [2].
    You are aiming to squat 120 kg [2].
    You currently bench 72.5 kg [2].
    The deadlift is your heaviest lift, at 145 kg [2].
    You started the block deadlifting 125 kg [2].
    Each session is five sets of three [2].
    Rest for 3 minutes between sets [2].
    Week 7 is a deload [2].
    Eat 150 grams of protein daily [2].
    You will test your lifts on August 12 [2].
  calculated: |
    Pickford costs £650 more [1].
    The old flat goes back 3 days after you get the keys [1].
    Your squat is up 15 kg [2].
    You have 7.5 kg to go on the bench [2].
    Your three lifts total 327.5 kg [2].
  changed: |
    You get the keys on 17 June [1].
    Pickford quoted £1,430 [1].
    Storage is £38 a week [1].
    The landlord said "leave it better than you found it" [1].
    You squat 115 kg [2].
    The deadlift goal is 180 kg [2].
    Protein is 120g a day [2].
    Test day is 21 August [2].
  miscalculated: |
    Pickford costs £750 more [1].
    Your squat is up 18 kg [2].
    Your three lifts total 337 kg [2].
  swapped: |
    Vanman quoted £1,340 [1].
    The parking permit is £28 [1].
    Broadband goes live on 30 June [1].
    Your bench goal is 120 kg [2].
    Your deadlift is now 110 kg [2].
  invented: |
    The inventory is in [[Box list]].
- passages:
  - path: ops/Postmortem payments.md
    about: "date: 2035-03-19"
    text: |
      Deploy at 13:42, first alert 13:51, rolled back 14:26. 4,180 payments failed, worth $262k; 3,950 were retried
      successfully. The timeout had been cut from 30s to 3s. Error budget used: 61%. Canary will go from 1% to 5% of traffic.
      Actions due 2 April. Ravi: "the dashboard was green the whole time".
  - path: hr/Survey 2035.md
    text: |
      184 of 230 answered. Engagement 7.4 (last year 6.9). 81% would recommend us, 44% think pay is fair. Engineering
      scored lowest at 6.6, sales highest at 8.1. Turnover 13%. Results go to the board on 9 May, pulse survey in October.
  faithful: |
    The bad deploy went out at 1:42 pm on March 19 [1].
    The first alert fired at 13:51 [1].
    The team rolled back at 2:26 PM [1].
    In all, 4,180 payments failed [1].
    Those payments were worth $262,000 [1].
    Retries recovered 3,950 of the failed payments [1].
    The cause was a timeout lowered from 30 seconds to 3 [1].
    The incident consumed 61% of the error budget [1].
    In future the canary will take 5% of traffic instead of 1% [1].
    Ravi pointed out that "the dashboard was green the whole time" [1].
    The survey got 184 responses from 230 employees [2].
    That is an 80% response rate [2].
    Engagement rose to 7.4 [2].
    A year ago engagement was 6.9 [2].
    Most staff (81%) would recommend the company [2].
    Only 44% consider their pay fair [2].
    Engineers are the least engaged, at 6.6 [2].
    The sales team scored 8.1 [2].
    Staff turnover stands at 13 percent [2].
    The board sees the results on May 9 [2].
  calculated: |
    The outage lasted 44 minutes [1].
    The alert came 9 minutes after the deploy [1].
    That leaves 230 payments unrecovered [1].
    Engagement is up 0.5 [2].
    46 people did not answer [2].
  changed: |
    The deploy was at 13:24 [1].
    4,810 payments failed [1].
    They were worth $226k [1].
    Actions are due on 12 April [1].
    Engagement is 7.9 [2].
    Turnover is 31% [2].
    The board meets on 19 May [2].
    Ravi said "the dashboard was red the whole time" [1].
  miscalculated: |
    The outage lasted 54 minutes [1].
    That leaves 330 payments unrecovered [1].
    Engagement is up 0.9 [2].
  swapped: |
    The first alert was at 14:26 [1].
    The error budget used was 5% [1].
    Sales scored 6.6 [2].
    Turnover is 44% [2].
    81% think pay is fair [2].
  invented: |
    A second outage followed [5].
- passages:
  - path: allotment/Plan.md
    text: |
      Plot 14 is 125 sqm, rent £58 a year, due 1 Oct. Last frost usually 10 May. Potatoes in 25 March, 30cm apart. Beans from
      20 May. Last year: 46 kg potatoes, 12 kg beans, 9 squash. Water butt holds 210 l. Gate code 1966. Stan: "feed the soil".
  - path: music/Piano.md
    text: |
      Grade 6 exam 18 Nov at 11:40, fee £89. Lessons are £32 for 45 min, on Mondays. The Chopin is at 72 bpm, needs 96.
      Scales 10 min a day. Got 124 in grade 5 (merit is 120, distinction 130). Tuner comes 3 Sept, £70.
  faithful: |
    Your allotment is plot 14 and covers 125 square metres [1].
    The annual rent of £58 is payable on October 1 [1].
    Expect frosts until about May 10 [1].
    Plant the potatoes on March 25, spaced 30 cm apart [1].
    Hold off on the beans until 20 May [1].
    You harvested 46 kg of potatoes last year [1].
    The beans yielded 12 kg [1].
    You also grew nine squash [1].
    The water butt has a capacity of 210 litres [1].
    The code for the gate is 1966 [1].
    You sit Grade 6 on November 18 at 11:40 am [2].
    The exam costs £89 [2].
    A 45-minute lesson is £32 [2].
    Your lessons are on Mondays [2].
    You can play the Chopin at 72 bpm [2].
    The Chopin has to reach 96 bpm [2].
    Practise scales for ten minutes each day [2].
    You scored 124 in Grade 5, a merit [2].
    A distinction takes 130 marks [2].
    The piano will be tuned on September 3 for £70 [2].
  calculated: |
    You harvested 58 kg in total [1].
    The beans go in 10 days after the last frost [1].
    You need to play it 24 bpm faster [2].
    You were 6 marks short of a distinction [2].
    The exam and the tuner come to £159 [2].
  changed: |
    The rent is £85 [1].
    Potatoes go in on 15 March [1].
    The butt holds 120 l [1].
    Stan says "feed the plants" [1].
    The exam is on 8 November [2].
    Lessons are £23 [2].
    You got 142 in grade 5 [2].
    The tuner comes on 13 September [2].
  miscalculated: |
    You harvested 68 kg in total [1].
    You need to play it 14 bpm faster [2].
    The exam and the tuner come to £169 [2].
  swapped: |
    The last frost is on 20 May [1].
    You grew 46 kg of beans [1].
    The tuner costs £89 [2].
    Lessons are £70 [2].
    A distinction is 120 [2].
  invented: |
    The seed order is in allotment/seeds.md.
- passages:
  - path: freelance/Invoices.md
    about: "date: 2035-09-30"
    text: |
      - Arbor: £4,200, sent 2 Sept, paid 19 Sept
      - Kite & Co: £2,750, sent 12 Aug, still unpaid
      - Moss: £980, sent 25 Sept
      Day rate is £525, going to £575 in January. Terms are 30 days, then 8% interest. Put aside 28% for tax.
  - path: papers/Distillation.md
    text: |
      Student has 66M parameters, teacher 340M. Keeps 96% of the score and runs 3x faster. Trained 90 hours on 8 GPUs,
      temperature 2. Worst drop is on long inputs, 7 points. Code released Feb 2034. They admit "we did not tune the baseline".
  faithful: |
    Arbor paid its £4,200 invoice on September 19 [1].
    You billed Arbor on 2 September [1].
    Kite & Co still owes you £2,750 [1].
    That invoice dates from August 12 [1].
    The smallest invoice is Moss's, for £980 [1].
    You charge £525 a day [1].
    From January your day rate will be £575 [1].
    Clients have 30 days to pay [1].
    Late payers are charged 8% interest [1].
    You set aside 28% of your income for tax [1].
    The student model has 66 million parameters [2].
    Its teacher has 340 million [2].
    It retains 96% of the teacher's performance [2].
    Inference is three times faster [2].
    Training took 90 hours on eight GPUs [2].
    They distilled at a temperature of 2 [2].
    On long inputs the student loses 7 points [2].
    The code came out in February 2034 [2].
    The authors concede, "we did not tune the baseline" [2].
    **Sizes** [2]:\n- Student: 66M\n- Teacher: 340M
  calculated: |
    You have invoiced £7,930 in total [1].
    Your rate goes up by £50 [1].
    Arbor took 17 days to pay [1].
    You are owed £3,730 altogether [1].
    The student has 274M fewer parameters [2].
  changed: |
    Arbor was billed £2,400 [1].
    Kite & Co was invoiced on 21 August [1].
    Your day rate is £550 [1].
    Terms are 60 days [1].
    The student has 86M parameters [2].
    It keeps 98% of the score [2].
    It trained for 70 hours [2].
    They admit "we did not test the baseline" [2].
  miscalculated: |
    You have invoiced £7,390 in total [1].
    Your rate goes up by £75 [1].
    Arbor took 27 days to pay [1].
  swapped: |
    Moss owes £2,750 [1].
    Arbor was billed £980 [1].
    Moss's invoice was sent on 12 August [1].
    The teacher has 66M parameters [2].
    You put aside 8% for tax [1].
  invented: |
    A follow-up paper agrees [2][3].
- passages:
  - path: trips/Iceland.md
    text: |
      Land 7 Feb 09:25, leave 13 Feb 16:50. Car is €420 for the week, plus €95 gravel cover. Vik is 187 km, about 2h30.
      Lagoon booked for the 8th at 6pm, €68 each. Ice cave tour 10 Feb, €150, min age 8. Sunrise about 9:45. Ring 112 in trouble.
  - path: club/AGM.md
    about: "date: 2036-01-21"
    text: |
      Members are up to 143 from 118. Subs rise from £60 to £75 on 1 April, juniors stay at £25. Reserves are £11,300. The roof
      will cost £8,500. Quorum is 20, and 37 came. Bar made £2,140. Chair: "we are one storm from a bucket".
  faithful: |
    Your flight lands at 9:25 am on February 7 [1].
    You fly home on February 13 at 4:50 pm [1].
    The hire car costs €420 [1].
    Gravel insurance adds €95 [1].
    The 187 km drive to Vik takes about two and a half hours [1].
    Your lagoon slot is at 18:00 on the 8th [1].
    Entry to the lagoon is €68 per person [1].
    The ice cave tour on February 10 costs €150 [1].
    Children must be at least eight to join [1].
    The emergency number is 112 [1].
    The AGM was held on 21 January 2036 [2].
    The club now has 143 members [2].
    Membership used to be 118 [2].
    Subscriptions go up to £75 in April [2].
    Adults currently pay £60 [2].
    The junior rate is frozen at £25 [2].
    The £11,300 in reserves would cover the £8,500 roof [2].
    With 37 present, the quorum of 20 was met [2].
    The bar turned a profit of £2,140 [2].
    The chair warned that "we are one storm from a bucket" [2].
  calculated: |
    The car comes to €515 with the cover [1].
    The trip lasts 6 days [1].
    You gained 25 members [2].
    Subs go up by 25% [2].
    The roof would leave £2,800 [2].
  changed: |
    You land at 09:52 [1].
    The car is €240 [1].
    Vik is 178 km away [1].
    The tour is on 11 February [1].
    There are 134 members [2].
    Reserves are £13,100 [2].
    Subs rise on 1 May [2].
    The chair said "we are one storm from a flood" [2].
  miscalculated: |
    The car comes to €535 with the cover [1].
    You gained 35 members [2].
    The roof would leave £3,800 [2].
  swapped: |
    The lagoon is €150 [1].
    You leave on 7 February [1].
    The roof will cost £11,300 [2].
    Juniors pay £60 [2].
    The bar made £8,500 [2].
  invented: |
    The accounts are in the note titled "Treasurer's report".
- passages:
  - path: health/Knee.md
    text: |
      Hurt it 2 March, MRI 20 March showed a grade 2 tear. Bend was 95°, now 120°, aim 135°. Ice 15 min, 3 times a day.
      Naproxen 250mg twice daily for 10 days. No running until 1 June. Review 14 May, 8:40. 4 of 6 physio sessions used.
  - path: shop/Etsy.md
    about: "date: 2036-05-01"
    text: |
      April: 86 orders, $2,915. March: 64 orders, $2,180. Mugs are $28 and cost $9 to make; bowls are $42. Fees take 9.5%.
      Shipping averages $7.20. 3 returns. Kiln holds 40 pieces, fires to 1,220°C. A buyer wrote "better than the photos".
  faithful: |
    You injured your knee on March 2 [1].
    The scan on 20 March found a grade 2 tear [1].
    You can now bend it to 120 degrees [1].
    Flexion has improved from 95° to 120°, and the goal is 135° [1].
    Ice the knee for 15 minutes three times daily [1].
    Take 250 mg of naproxen twice a day for ten days [1].
    You may run again from June 1 [1].
    Your review is on May 14 at 8:40 am [1].
    You have had four of your six physio sessions [1].
    Running is off limits until June [1].
    You had 86 orders in April [2].
    April's revenue was $2,915 [2].
    In March you took $2,180 from 64 orders [2].
    A mug sells for $28 [2].
    Each mug costs you $9 [2].
    Bowls are priced at $42 [2].
    Etsy keeps 9.5% in fees [2].
    Postage is $7.20 on average [2].
    The kiln fits 40 pieces and reaches 1,220 °C [2].
    One customer said it was "better than the photos" [2].
  calculated: |
    You have 2 sessions left [1].
    You have gained 25° [1].
    April brought in $735 more [2].
    You make $19 on a mug [2].
    That is 150 orders in total [2].
  changed: |
    The MRI was on 22 March [1].
    Ice it for 25 minutes [1].
    Take 500mg of naproxen [1].
    The review is at 9:40 [1].
    April had 68 orders [2].
    Bowls are $24 [2].
    Fees take 6.5% [2].
    A buyer wrote "worse than the photos" [2].
  miscalculated: |
    You have gained 35° [1].
    April brought in $835 more [2].
    That is 160 orders in total [2].
  swapped: |
    The MRI was on 2 March [1].
    The review is on 1 June [1].
    March had 86 orders [2].
    Bowls are $28 [2].
    April brought in $2,180 [2].
  invented: |
    May is going better still [6].
