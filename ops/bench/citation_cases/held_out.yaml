# Model-written and model-labelled, after the last change to the check. The format is that of tuning.yaml.
- passages:
  - path: club/committee/2027-09-13 Minutes.md
    about: "chair: Bea Lund\npresent: 9"
    text: |
      Membership stands at 214, up 18 on last year. The motion to raise fees from £85 to £95 passed 7-2.
      The boathouse lease ends 31 March 2030. The regatta is on Sat 16 Oct; first race 8:45am, entries close 1 Oct.
      Bea reminded everyone that "safety boats are not optional".
  - path: club/kit/Boats.md
    text: |
      We own 11 boats: 6 singles, 3 doubles and 2 fours. The newest cost £12,750 and weighs 14.2 kg.
      Service every 18 months. Insurance policy no. 7730412, excess £250.
  faithful: |
    The club has 214 members, 18 more than last year [1].
    Fees are going up from £85 to £95 [1].
    The vote was 7–2 in favour [1].
    The motion passed with seven votes to two [1].
    Nine people attended the 13 September meeting, chaired by Bea Lund [1].
    The lease on the boathouse expires on March 31, 2030 [1].
    The lease runs to 2030. [1]
    The regatta takes place on Saturday 16th October, with the first race at 08:45 [1].
    Entries close on **Oct 1** [1].
    Bea stressed that "safety boats are not optional." [1]
    Safety boats are "not optional" [1].
    There are over 200 members [1].
    The club owns eleven boats [2].
    The fleet is made up of [2]:\n- 6 singles\n- 3 doubles\n- 2 fours
    The newest boat cost £12,750 and weighs 14.2kg [2].
    It cost roughly £13k [2].
    Boats are serviced every 18 months [2].
    Boats need a service every 1.5 years [2].
    The policy number is 7730412 and the excess is £250 [2].
    With 214 members [1] and 11 boats [2], the club is stretched.
    With 214 members and 11 boats, the club is stretched [1], [2].
    The minutes don't say how many juniors there are [1].
    Source: club/kit/Boats.md [2]
    Three things stand out from the minutes [1].
  changed: |
    The club has 241 members [1].
    Fees are rising to £105 [1].
    The motion passed 8-1 [1].
    The lease ends on 31 March 2029 [1].
    The regatta is on 17 October [1].
    The first race is at 9:45am [1].
    Bea said "lifejackets are not optional" [1].
    The club owns 12 boats [2].
    There are eight singles [2].
    The newest cost £12,570 [2].
    Service them every 18 weeks [2].
    The policy number is 7730421 [2].
    The excess is £500 [2].
  invented: |
    The treasurer disagreed [3].
    The accounts (club/finance/Accounts 2027.md) show a surplus.
    It is covered in [[Safety policy]].
- passages:
  - path: product/research/Onboarding interviews.md
    about: "date: 2026-05-20\nparticipants: 12"
    text: |
      8 of 12 participants got stuck at the import step. Median time to first value was 23 min (goal: 10).
      P4: "I assumed it had crashed, so I closed the tab." Day-7 retention is 31%, against 44% for those who import.
      NPS went from -4 to +17 after release 5.2.
  - path: product/okrs/2026-H2.md
    text: |
      - KR1: reach $2.5M ARR by 2026-12-31 (now 1.9M)
      - KR2: cut churn to 1.8% a month
      - KR3: hire 4 engineers by Q3
  - kind: web
    path: https://example.com/benchmarks
    title: SaaS onboarding benchmarks 2026
    text: Across 1,540 products, the median activation rate was 36.5 percent. Published 7 January 2026.
  faithful: |
    Eight of the twelve participants got stuck on import [1].
    8 out of 12 users stalled at the import step [1].
    Import blocked 8/12 participants [1].
    Two thirds of participants got stuck [1].
    Median time to first value was 23 minutes, against a goal of 10 minutes [1].
    One participant (P4) said: "I assumed it had crashed, so I closed the tab" [1].
    One user "assumed it had crashed" [1].
    Day 7 retention is 31%, rising to 44% among importers [1].
    7-day retention is 31 percent [1].
    NPS improved from −4 to 17 after v5.2 [1].
    The interviews were held on 20 May 2026 [1].
    The ARR target is $2.5 million by December 31, 2026 [2].
    ARR is currently $1.9M [2].
    KR2 is to bring monthly churn down to 1.8% [2].
    You plan to hire four engineers by the third quarter [2].
    There are 3 key results for H2 2026 [2].
    The goal is $2,500,000 by the end of 2026 [2].
    A January 2026 study of 1,540 products found a median activation rate of 36.5% [3].
    The benchmark is around 37% [3].
    | Metric | Value |\n|---|---|\n| Retention | 31% [1] |\n| Churn goal | 1.8% [2] |\n| Benchmark | 36.5% [3] |
    1. **Fix import** – 8 of 12 got stuck [1].\n2. **Cut churn** – the goal is 1.8% [2].
    All of this points to import as the first thing to fix [1–3].
    I would aim for 50% myself. The notes give 44% for importers [1].
    Shall I save this as onboarding-summary.md?
    My suggestion is a 2-week experiment.
    As “Onboarding interviews” notes, the median was 23 min [1].
  changed: |
    9 of 12 participants got stuck [1].
    There were 15 participants [1].
    The median was 32 minutes [1].
    The median was 23 hours [1].
    P4 said "I assumed it had frozen, so I closed the tab" [1].
    Retention is 13% [1].
    NPS rose to +27 [1].
    It improved after release 5.3 [1].
    The target is $3.5M [2].
    The deadline is November 30 [2].
    The churn goal is 1.5% [2].
    You plan to hire six engineers [2].
    Hiring should finish by Q2 [2].
    The study covered 1,450 products [3].
    The median was 35.6% [3].
    It was published on 17 January [3].
    Importers retain at 31% [1].
  invented: |
    A later survey agreed [4].
    See product/research/Churn survey.md.
    The "Pricing experiments" note has more.
    Activation is typical [3, 8].
