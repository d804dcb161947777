# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
- passages:
  - path: projects/Heron/kickoff.md
    about: "date: 2030-02-05\nstatus: active"
    text: |
      Heron replaces the 12 year old booking system. Phase 1 (search) by 30 April, phase 2 (payments) by end of July.
      Team: 4 devs, 1 designer at 50%. Budget approved: £320,000, with 15% contingency. Standup 9:45 daily, demo every
      second Thursday. Amir: "if we slip, we cut scope, not testing". Must handle 800 bookings an hour at peak.
  - path: projects/Heron/status wk14.md
    text: |
      Amber. 23/40 stories done, spent 131k. Search p95 = 640ms (target 300). 17 open bugs, 2 P1. Tess off 8-12 Apr.
      Go/no-go moved 22 Apr -> 26 Apr. Vendor API limit is 100 req/min, asked for 500.
  faithful: |
    Heron kicked off on February 5, 2030, to replace the 12-year-old booking system [1].
    Phase 1 (search) is due April 30, and Phase 2 (payments) by the end of July [1].
    The team is four developers and a half-time designer [1].
    The approved budget is **£320K**, with a 15% contingency [1].
    Stand-up is at 9:45 AM every day [1].
    Demos are held every other Thursday [1].
    Amir's rule is "if we slip, we cut scope, not testing" [1].
    At peak it has to handle 800 bookings per hour [1].
    As of week 14, the project is amber [2].
    So far, 23 of 40 stories are complete [2].
    You've spent £131,000 [2] of the £320,000 budget [1].
    Search p95 latency is 640 ms, against a target of 300 ms [2].
    That's more than double the target [2].
    There are 17 open bugs, two of them P1 [2].
    Tess is away April 8–12 [2].
    The go/no-go decision slipped from April 22 to April 26 [2].
    The vendor caps you at 100 requests per minute; you've asked for 500 [2].
    Over half of the stories are done [2].
    **Risks** [2]:\n\n- Latency (640ms vs. 300ms)\n- 2 P1 bugs\n- API limit of 100/min
    I found no later status report than week 14 [2].
  changed: |
    Phase 1 is due on 13 April [1].
    The budget is £230,000 [1].
    Stand-up is at 9:15 [1].
    Amir said "if we slip, we cut testing" [1].
    It must handle 8,000 bookings an hour [1].
    32 stories are done [2].
    Latency is 460 ms [2].
    There are 27 open bugs [2].
    The go/no-go is on 29 April [2].
  invented: |
    Week 15 turned green [3].
- passages:
  - path: baby/6 month check.md
    about: "date: 2030-07-18"
    text: |
      Nora 7.6kg (50th centile), 67cm. 4 bottles x 210ml. Naps 9ish and 1ish, bed 7pm, wakes once. Next jabs at 1 yr.
      HV says no honey before 12 months, and "let her make a mess". Nursery starts 6 Jan, 3 days/wk, £74 a day.
  - path: money/Tax 2029-30.md
    text: |
      Freelance income 47,315, expenses 6,082. Pension 4,800. Paid on account: 2 x 3,150 (31 Jan, 31 Jul).
      UTR 48213 77650. Mileage 2,140 mi @ 45p. File by 31/01/2031. Accountant's fee £420 + VAT.
  faithful: |
    At her six-month check on July 18, Nora weighed 7.6 kg [1].
    She's on the 50th percentile and is 67 cm long [1].
    She has four 210 ml bottles a day [1].
    She naps at around 9 am and 1 pm [1].
    Bedtime is 7:00 PM, and she wakes once a night [1].
    Her next vaccinations are due at 12 months [1].
    Avoid honey until she's one year old [1].
    The health visitor's advice was to "let her make a mess" [1].
    Nursery begins on January 6, three days a week [1].
    It costs £74 per day [1].
    For the 2029–30 tax year, your freelance income was £47,315 [2].
    You had £6,082 in expenses [2].
    You earned about £47,000 [2].
    Pension contributions came to £4,800 [2].
    You made two payments on account of £3,150, on 31 January and 31 July [2].
    Your UTR is 48213 77650 [2].
    You drove 2,140 miles, claimable at 45p per mile [2].
    The filing deadline is **January 31, 2031** [2].
    Your accountant charges £420 plus VAT [2].
    | Income | Expenses | Pension |\n|--:|--:|--:|\n| £47,315 | £6,082 | £4,800 [2] |
  changed: |
    She weighed 6.7 kg [1].
    Each bottle is 240 ml [1].
    Nursery starts on 16 January [1].
    It costs £47 a day [1].
    The health visitor said "keep her tidy" [1].
    Income was £74,315 [2].
    Each payment was £3,510 [2].
    File by 31 March 2031 [2].
    You drove 2,410 miles [2].
  invented: |
    The receipts are listed in [[Receipts 2029]].
- passages:
  - path: runbooks/Rotate certificates.md
    text: |
      Certificates last 90 days and renew at 30 days left. If the alert fires, you have about a week.
      1. SSH to bastion-2 on port 2222.
      2. Run `certctl renew --all` (takes 3-4 minutes).
      3. Reload nginx on web-01 through web-06, one at a time, 60s apart.
      Never do this between 08:00 and 10:00 CET. Last done 2030-05-29 by Oona. Keys are RSA 4096.
  - path: research/Interviews summary.md
    about: "updated: 2030-03-14"
    text: |
      Talked to 15 nurses at 3 hospitals. 11 still use paper for handover. A handover takes 25-40 minutes.
      P7: "I write it on my glove and hope". Would pay 8-12 dollars a seat. SUS score for the prototype: 78.5. NPS -12 today.
  faithful: |
    Certificates are valid for 90 days and renew when 30 days remain [1].
    Once the alert fires, you have roughly 7 days to act [1].
    First, SSH into `bastion-2` on port 2222 [1].
    The renewal takes three to four minutes [1].
    Reload nginx on web-01 to web-06, waiting a minute between each [1].
    There are six web servers to reload [1].
    Avoid the window from 8 to 10 AM CET [1].
    Oona last did this on May 29, 2030 [1].
    The keys are 4096-bit RSA [1].
    It's a three-step process [1].
    You interviewed 15 nurses across three hospitals [2].
    Eleven of the fifteen still rely on paper [2].
    Most (11/15) do handover on paper [2].
    Handovers take between 25 and 40 minutes [2].
    One nurse said, "I write it on my glove and hope" [2].
    That quote is from participant 7 [2].
    They'd pay $8–$12 per seat [2].
    The prototype scored 78.5 on the SUS [2].
    The current NPS is −12 [2].
    The summary dates from mid-March 2030 [2].
  changed: |
    Certificates last 60 days [1].
    Use port 2022 [1].
    Wait 30 seconds between reloads [1].
    It was last done on 19 May [1].
    The keys are RSA 2048 [1].
    You spoke to 50 nurses [2].
    A handover takes 25–50 minutes [2].
    P7 said "I write it on my hand and pray" [2].
    The SUS score was 87.5 [2].
  invented: |
    The rollback is in runbooks/rollback.md.
- passages:
  - path: house/Solar quotes.md
    text: |
      Brightside: 12 panels, 5.1 kWp, 9.5 kWh battery, £11,900, 25y panel warranty, can start wk of Sept 9.
      Sunhaus: 10 panels, no battery, £6.4k. We use ~4,200 kWh/yr at 27.4p. Export pays 15p. Payback 9-11 yrs.
      Neighbour says "get the battery, you'll regret it otherwise".
  - path: dnd/Session 23.md
    about: "date: 2030-08-17"
    text: |
      Party hit level 8. Found 1,250 gp and a +2 longsword. Thorn down to 3 HP. The vault door is DC 18, fireball did 8d6.
      The oracle said "the third bell is a lie". Ritual happens in 5 days. Next game Aug 31, 6:30 at Mo's.
  faithful: |
    You have two quotes [1].
    Brightside would fit 12 panels (5.1 kWp) and a 9.5 kWh battery for £11,900 [1].
    Their panels come with a 25-year warranty [1].
    They can start the week of September 9 [1].
    Sunhaus is cheaper at £6,400, but that's ten panels with no battery [1].
    You use about 4,200 kWh per year, at 27.4p per kWh [1].
    Exports earn 15 pence [1].
    Expect payback in nine to eleven years [1].
    Brightside's quote is just under £12,000 [1].
    Your neighbour recommends the battery: "you'll regret it otherwise" [1].
    In session 23 (August 17), the party reached 8th level [2].
    You found 1,250 gold pieces and a +2 longsword [2].
    Thorn dropped to just 3 hit points [2].
    The vault door has a DC of 18 [2].
    The fireball dealt 8d6 damage [2].
    The oracle's clue was that "the third bell is a lie" [2].
    The ritual is five days away [2].
    The next game is on August 31 at 6:30 PM at Mo's [2].
    You last played on a Saturday [2].
    Recap [2]:\n- Level 8\n- 1,250 gp\n- Ritual in 5 days
  changed: |
    Brightside quoted £19,100 [1].
    The battery is 5.9 kWh [1].
    The warranty is 20 years [1].
    They can start on September 19 [1].
    You use 2,400 kWh a year [1].
    The party is level 9 [2].
    You found 1,520 gp [2].
    The oracle said "the second bell is a lie" [2].
    The next game is at 7:30 [2].
  invented: |
    A third firm quoted too [1][3].
- passages:
  - path: marketing/Newsletter.md
    text: |
      | Month | Subscribers | Open rate | Clicks |
      |---|---|---|---|
      | Jan 2030 | 8,412 | 46.2% | 611 |
      | Feb 2030 | 9,037 | 43.8% | 702 |
      | Mar 2030 | 10,256 | 47.5% | 958 |
      Goes out Tuesdays 7am ET. Sponsor slot is $450, sold through June. Goal: 20K by December.
  - path: thesis/Supervisor 2030-10-02.md
    text: |
      Cut chapter 2 to 8000 words. Need n>=120 for 80% power, have 94. Alpha = .05, d = 0.52 so far.
      Full draft by Dec 15, submit 1 March, viva ~May. Prof. Achebe: "a good thesis is a finished thesis". Funding ends 31/3/31.
  faithful: |
    Subscribers grew from 8,412 in January to 10,256 in March [1].
    You passed 10,000 subscribers in March 2030 [1].
    The list is now over 10K [1].
    February had the lowest open rate, at 43.8% [1].
    Open rates ranged from about 44% to 47.5% [1].
    March saw 958 clicks, the most of the three months [1].
    The newsletter goes out every Tuesday at 7:00 AM Eastern [1].
    A sponsor slot costs $450 and is sold out through June [1].
    Your goal is 20,000 subscribers by December [1].
    These figures cover Q1 2030 [1].
    On October 2, your supervisor asked you to cut Chapter 2 to 8,000 words [2].
    You need at least 120 participants for 80% power [2].
    You currently have 94 [2].
    The effect size so far is d = 0.52, with α = 0.05 [2].
    The full draft is due December 15 [2].
    You submit on March 1, with the viva around May [2].
    Professor Achebe reminded you that "a good thesis is a finished thesis." [2]
    Your funding runs out on 31 March 2031 [2].
    1. **Dec 15** – full draft [2]\n2. **Mar 1** – submission [2]\n3. **May** – viva [2]
    Recruitment is the main gap (94 of 120) [2].
  changed: |
    You had 8,142 subscribers in January [1].
    March's open rate was 45.7% [1].
    It goes out on Thursdays [1].
    A slot costs $540 [1].
    The goal is 25K [1].
    Cut it to 6,000 words [2].
    You have 49 participants [2].
    The draft is due December 5 [2].
    She said "a good thesis is a short thesis" [2].
  invented: |
    See the note titled "Ethics approval" for the limits.
- passages:
  - path: trips/Ben Alder.md
    about: "date: 2030-06-08"
    text: |
      Day 1: 19km, 850m up, 7h15 with stops. Summit (1148m) at 14:20, wind 35mph. Pack was 11.5 kg, too heavy.
      Day 2: 14km out, caught the 15:21 from Corrour. Drank 3L a day. Sleeper was £140 each way. Note: "bring the head net".
  - path: legal/MSA Corvid.md
    text: |
      Signed 2029-11-01, 24 month term, auto-renews for 12 unless notice 60 days prior. Fees $8,500/mo, rising 4% a year.
      Liability capped at 12 months' fees. Uptime 99.5%, credits 5% per 0.5% missed. Breach notice within 72h.
  faithful: |
    You climbed Ben Alder on June 8, 2030 [1].
    The first day was 19 km, with 850 metres of ascent [1].
    It took 7 hours 15 minutes including stops [1].
    That's a little over seven hours [1].
    You reached the 1,148 m summit at 2:20 pm, in 35 mph winds [1].
    Your 11.5 kg pack was too heavy [1].
    On day two you walked 14 km and caught the 3:21 PM train from Corrour [1].
    You drank three litres per day [1].
    The sleeper cost £140 each way [1].
    Next time, "bring the head net" [1].
    The Corvid MSA was signed on November 1, 2029, for a two-year term [2].
    It renews automatically for another 12 months unless you give 60 days' notice [2].
    It auto-renews for one year [2].
    Fees are $8,500 a month and rise by 4% annually [2].
    Liability is capped at one year's fees [2].
    They guarantee 99.5% uptime [2].
    You get a 5% credit for each 0.5% they fall short [2].
    Breaches must be reported within 72 hours [2].
    They have three days to tell you of a breach [2].
    You'd need to give notice about two months ahead [2].
  changed: |
    The first day was 29 km [1].
    The summit is 1,184 m [1].
    You caught the 15:12 [1].
    Your pack was 15.1 kg [1].
    The term is 36 months [2].
    Notice is 90 days [2].
    Fees are $5,800 a month [2].
    Uptime is 99.9% [2].
    It was signed on 11 November 2029 [2].
  invented: |
    The amendment changes this [8].
