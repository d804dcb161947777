# Model-written and model-labelled. The check was tuned on these.
# Each group has passages, numbered from 1, and replies, one a line, with \n for a line break:
#   faithful: must not be flagged    changed: alters a quote, figure or date    invented: cites what does not exist
#   calculated, miscalculated: right and wrong arithmetic, both flagged
#   swapped: gives one thing's figure to another
- passages:
  - path: work/projects/Orion Launch.md
    about: "owner: Dana Whitfield\nstatus: active\nupdated: 2027-04-02"
    text: |
      ## Next steps
      Ship on 2027-05-14, once the **vendor contract** is signed. The budget is $1200000, of which 35% is spent.
      The pilot runs for two weeks with 1,200 users. Stand-up moves to 14:30.
      - [ ] Close ORN-2291 before v3.2.1
  - path: work/meetings/2027-03-09 Steering.md
    text: |
      Dana said: "We can't ship what we haven't tested, and I won't pretend otherwise."
      Three risks remain:
      - the [[Acme Corp|Acme]] contract
      - hiring
      - a single point of failure in [the billing service](https://wiki.example.com/p/8841)
  faithful: |
    Orion ships on 14 May, once the vendor contract is signed [1].
    Orion ships on May 14, 2027 [1].
    The launch is set for **May 14th** [1].
    It's due on the 14th of May 2027. [1]
    The target is Friday, 14 May [1].
    The ship date is 14/05/2027 [1].
    The ship date is 5/14/2027 [1].
    Launch is planned for 5/14[1].
    Shipping is expected in May 2027 [1].
    It ships in mid-May [1].
    It should go out in Q2 2027 [1].
    The budget is $1.2 million [1].
    The budget is $1.2M, and 35 percent of it has been spent [1].
    They have 1,200,000 USD to work with [1].
    Thirty-five per cent of the budget is gone [1].
    The pilot covers 1200 users over 2 weeks [1].
    A 14-day pilot with 1.2k users comes first [1].
    There is a two-week pilot [1].
    Stand-up is now at 2:30 PM [1].
    Stand-up moves to 2.30pm [1].
    ORN-2291 has to be closed before version 3.2.1 [1].
    Dana Whitfield owns it, and the note was last updated on April 2 [1].
    At the 9 March steering meeting, three risks were still open [2].
    There are 3 open risks [2].
    Dana said, "We can't ship what we haven't tested" [2].
    Dana was blunt: “We can’t ship what we haven’t tested, and I won’t pretend otherwise.” [2]
    She said "we can't ship … and I won't pretend otherwise" [2].
    She insisted that "[they] can't ship what [they] haven't tested" [2].
    One risk is "the Acme contract" [2].
    Another is 'a single point of failure in the billing service' [2].
    It ships on 14 May [1], but three risks remain [2].
    It ships on 14 May with 3 risks open [1][2].
    It ships on 14 May with 3 risks open [1, 2].
    It ships on 14 May with 3 risks open [1-2].
    The "Next steps" section of the Orion Launch note gives 14 May [1].
    According to `work/projects/Orion Launch.md`, it ships on 14 May [1].
    See [[Orion Launch]] for the plan [1].
    See Orion Launch.md for details.
    1. Sign the vendor contract [1]\n2. Run the pilot with 1,200 users [1]\n3. Ship on 14 May [1]
    **Step 1:** get the vendor contract signed [1].\n**Step 2:** ship on 14 May [1].
    | # | Item | Date |\n|---|---|---|\n| 1 | Ship | 14 May [1] |\n| 2 | Steering | 9 March [2] |
    The plan has these parts [1]:\n- a pilot of 1,200 users\n- a launch on May 14
    > We can't ship what we haven't tested [2]
    Your notes don't mention a "rollback plan", only the launch date [1].
    I'd allow 3 extra days as a buffer. The launch itself is on 14 May [1].
    Use `dates[1]` to read it, or in Python:\n```python\nx = rows[7]\n```\nThe date is 14 May [1].
    You could create a note called launch-risks.md to track them [2].
    - [ ] Close ORN-2291 [1]\n- [x] Meet the steering group [2]
    The team's view is that Dana's plan isn't ready [2].
    There are two things to watch: the contract and the pilot [1].
  changed: |
    Orion ships on 15 May [1].
    Orion ships on May 14, 2028 [1].
    Orion ships on 14 June. [1]
    Orion ships on 2027-05-24 [1].
    It ships on Monday, 14 May [1].
    It ships in June [1].
    It should go out in Q3 2027 [1].
    The budget is $1.3 million [1].
    The budget is $120,000 [1].
    The budget is €1.2 million [1].
    53% of the budget is spent [1].
    The pilot has 12,000 users [1].
    The pilot has 14 users [1].
    The pilot has 35 users [1].
    The pilot runs for three weeks [1].
    The pilot runs for 2 months [1].
    Stand-up moves to 3:30 PM [1].
    Stand-up moves to 2:30 am [1].
    Close ORN-2219 first [1].
    It must be closed before v3.2.2 [1].
    Four risks remain [2].
    Dana said "we can ship what we haven't tested" [2].
    Dana said “We can’t ship what we haven’t reviewed.” [2]
    Dana called it 'a total disaster' [2].
    It ships on 14 May [2].
    Dana said "We can't ship what we haven't tested" [1].
    | Ship | 16 May [1] |
    The plan has these parts [1]:\n- a pilot of 1,500 users\n- a launch on May 14
    > We will never ship anything untested [2]
    Orion ships on 21 May.\n\n[1]
  invented: |
    Orion ships on 14 May [3].
    It ships soon [1][7].
    It ships soon [1, 4].
    It ships soon [1-3].
    It ships soon.[12]
    It ships soon [Source 5].
    It ships soon【4†source】.
    According to [[Orion Retrospective]], it slipped.
    The date comes from work/projects/orion-roadmap.md.
    It slipped (source: `launch-plan.md`).
    See [the roadmap](work/Orion%20Roadmap.md) for more.
    Your "Vendor Negotiations" note says it slipped.
- passages:
  - path: research/sleep-trial.pdf
    text: |
      We enrolled 2,418 adults aged 40-65 between March 2019 and October 2021. Short sleep (<6 h) was associated with
      a hazard ratio of 1.48 (95% CI 1.12-1.96; p = .003). Mean dose was 2.50 mg. One in five participants (20.4%)
      withdrew. IL-6 rose by 0.8 pg/mL. The authors call the effect "modest but consistent" [14].
  - path: home/Sourdough.md
    about: "rating: 7\ntags: baking"
    text: |
      | Ingredient | Grams |
      |---|---|
      | Flour | 1000 |
      | Water | 750 |
      | Salt | 20 |
      Add 1/2 tsp of malt. Proof for 90 minutes, then bake at 230°C for half an hour. Use a 10" banneton.
  faithful: |
    The study enrolled 2418 adults aged 40 to 65 [1].
    Participants were 40–65 years old [1].
    Recruitment ran from March 2019 to October 2021 [1].
    Recruitment took place in 2019–2021 [1].
    Sleeping under 6 hours carried a hazard ratio of 1.48 (95% CI: 1.12–1.96) [1].
    People who slept less than six hours were at higher risk (HR 1.48, p = 0.003) [1].
    The mean dose was 2.5 mg [1].
    20.4% withdrew [1].
    About one in five dropped out [1].
    About 20% of participants withdrew [1].
    Roughly 2,400 adults took part [1].
    IL-6 increased by 0.8 pg/mL [1].
    The effect was described as "modest but consistent." [1]
    The authors (Lee et al.) call it "Modest but consistent"[1].
    You need 1,000 g of flour, 750 g of water and 20 g of salt [2].
    Use 1 kg of flour [2].
    Add ½ tsp of malt [2].
    Add half a teaspoon of malt [2].
    Proof for 1.5 hours [2].
    Proof for an hour and a half [2].
    Bake for 30 minutes at 230 °C [2].
    Use a 10" banneton and bake at 230°C [2].
    You rated it 7 [2].
    The interval [0, 1] is not used here; the ratio was 1.48 [1].
    See [1](https://example.com/9) for the journal page.
    The hazard ratio was 1.48. The dose, e.g. 2.5 mg, was low [1].
    Sources:\n[1] research/sleep-trial.pdf\n[2] home/Sourdough.md
  changed: |
    The study enrolled 2,481 adults [1].
    Participants were aged 40 to 75 [1].
    Recruitment began in March 2018 [1].
    Recruitment ended in November 2021 [1].
    The hazard ratio was 1.84 [1].
    The result was significant (p = 0.03) [1].
    The mean dose was 25 mg [1].
    The mean dose was 2.5 g [1].
    24% withdrew [1].
    About 30% withdrew [1].
    Roughly 3,400 adults took part [1].
    IL-8 rose by 0.8 pg/mL [1].
    Short sleep meant under five hours [1].
    The authors call it "large and consistent" [1].
    Use 700 g of water [2].
    Add 1/4 tsp of malt [2].
    Proof for 90 seconds [2].
    Bake for 45 minutes [2].
    Bake at 250°C [2].
    You rated it 9 [2].
  invented: |
    The effect is modest but consistent [14].
    See sleep-review-2022.pdf for a replication.
    Bake it hot [2][3].
    This matches [[Rye Bread|your rye recipe]].
- passages:
  - path: 笔记/项目/星河计划.md
    text: 星河计划定于2027年5月14日上线，预算为120万元，团队有八人。王敏说：“质量比速度更重要。”试运行三周，转化率提高了12.5%。
  - path: notizen/Umzug.md
    text: Der Umzug ist am 03.11.2027. Die Miete beträgt 1.250,50 € und die Kaution 3 750 €. Café Müller liefert um 9 Uhr.
  - kind: total
    path: open_loops
    text: 47 open loops, 6 overdue, 12 stale.
  - path: work/daily/2027-02-03.md
    text: "- [ ] Renew the TLS certificate ⏫ 📅 2027-02-10"
  faithful: |
    星河计划将在5月14日上线[1]。
    上线日期是 2027-05-14。[1]
    预算是1,200,000元[1]。
    团队共有8人，试运行3周[1]。
    王敏认为“质量比速度更重要”[1]。
    王敏强调「质量比速度更重要」【1】。
    转化率提高了１２.５％[1]。
    这是一个十分重要的项目，一定要按时上线[1]。
    The project launches on May 14, 2027 with a budget of 1.2 million yuan [1].
    It has a team of eight and a three-week trial [1].
    The move is on 3 November 2027 [2].
    Rent is €1,250.50 and the deposit is €3,750 [2].
    Die Miete beträgt 1.250,50 € [2].
    Der Umzug ist am 3. November [2].
    "Cafe Muller" delivers at 9 am [2].
    You have 47 open loops, 6 of them overdue [3].
    You have forty-seven open tasks [3].
    Of your 47 open loops, the most urgent is the TLS certificate, due Feb 10 [3][4].
    **Renew the TLS certificate** (due Wed, Feb. 10) [4]
    You noted it on February 3rd and it is due on the 10th [4].
    Priority 1: renew the TLS certificate by 10 Feb [4].
    Your top 3 actions start with the TLS certificate [4].
  changed: |
    星河计划将在5月15日上线[1]。
    预算是150万元[1]。
    团队有九人[1]。
    试运行四周[1]。
    王敏说“速度比质量更重要”[1]。
    转化率提高了21.5%[1]。
    The move is on 13 November 2027 [2].
    Rent is €1,520.50 [2].
    The deposit is €3,570 [2].
    You have 48 open loops [3].
    Seven are overdue [3].
    The certificate is due on Feb 12 [4].
    The certificate is due on the 11th [4].
    You have 47 open loops [4].
  invented: |
    详见[[星河复盘]]。
    上线时间已推迟[5]。
    You have 47 open loops [3; 9].
    It is also in work/daily/2027-02-04.md.
- passages:
  - path: ops/runbooks/db-failover.md
    text: |
      Since 2026.4.10 the primary is `db-02` (10.0.4.17:5432). If p99 latency stays above 250ms for 5 min, run
      `pg_ctl promote`. The last drill, on Sept 3rd, took 1h 20m and lost 0 rows. Disk is 512GB. We promise 99.95%
      uptime, 24/7. The error to look for is `FATAL: too many connections`. Offsite is 14–16 June.
  - kind: web
    path: https://example.org/news/2026/acme-results
    title: Acme reports Q3 results
    text: Acme's revenue rose 8% to £4.7bn in the third quarter. It employs twelve thousand people in 31 countries.
  faithful: |
    Since release 2026.4.10, the primary has been db-02 at 10.0.4.17, port 5432 [1].
    Fail over when p99 latency exceeds 250 ms for five minutes [1].
    The threshold is 0.25 seconds [1].
    The drill on 3 September took 1 hour 20 minutes [1].
    The drill took 80 minutes and lost zero rows [1].
    The disk holds 512 GB [1].
    The SLA is 99.95% uptime, 24/7 [1].
    Look for "FATAL: too many connections" in the log [1].
    The offsite runs from June 14 to June 16 [1].
    The offsite is June 14-16 [1].
    Revenue grew 8% to £4.7 billion in Q3 [2].
    Acme has 12,000 employees across 31 countries [2].
    Acme's 2026 results were strong [2].
    The article "Acme reports Q3 results" gives the figures [2].
    More at https://example.org/news/77/other.md and in the results [2].
    Revenue rose by eight percent [^2].
    First, check the latency; second, promote the replica [1].
    There are two options: (1) wait, or (2) run `pg_ctl promote` [1].
    You may want to check db-02 first [1].
    In a sense it's one of the simpler runbooks [1].
  changed: |
    The primary changed in 2026.4.11 [1].
    The primary is db-03 [1].
    The primary is at 10.0.4.71 [1].
    The port is 5433 [1].
    The threshold is 250 seconds [1].
    Wait for ten minutes [1].
    The drill was on Sept 13 [1].
    The disk holds 512 TB [1].
    We promise 99.99% uptime [1].
    Look for "FATAL: connection refused" [1].
    The offsite is June 14-17 [1].
    Revenue rose to £4.7 million [2].
    Revenue rose to $4.7bn [2].
    It employs twenty thousand people [2].
    Revenue rose 8% in Q4 [2].
  invented: |
    The steps are in `ops/runbooks/db-restore.md`.
    Revenue fell [^3].
    The note titled "Capacity Plan" covers this.
- passages:
  - path: life/travel/Japan trip.md
    about: "start: 2027-10-09\nend: 2027-10-23\ntravellers: 4"
    text: |
      Flight NH212 leaves Heathrow at 19:00 and lands at 15:55 the next day. Tickets were £3,480 in all.
      5 nights in Tokyo, 4 in Kyoto, then a ryokan in Hakone (¥62,000, half board). The rail pass covers 7 days.
      Mum's one request: "no more than two temples a day, please".
  - path: life/health/2027-06-18 Checkup.md
    text: |
      Blood pressure 128/82, resting pulse 61. Weight 79.4 kg, down from 83 kg last June.
      Dr. Okoye wants vitamin D at 1000 IU daily for 3 months, and a retest on 20 Sep.
  faithful: |
    You fly out on **October 9** on NH212, departing Heathrow at 7 PM [1].
    The trip runs from 9 to 23 October 2027 [1].
    The trip is Oct 9–23 [1].
    You land at 3:55 pm the following day [1].
    Flights cost £3,480 for the four of you [1].
    Airfare came to just under £3,500 [1].
    You're spending five nights in Tokyo and four in Kyoto [1].
    - **Tokyo:** 5 nights [1]\n- **Kyoto:** 4 nights [1]\n- **Hakone:** ryokan, ¥62,000 [1]
    The ryokan is 62,000 yen with half board. [1]
    The rail pass is valid for one week [1].
    It's a 7-day rail pass [1].
    Your mum asked for "no more than two temples a day" [1].
    Keep it to 2 temples per day, as Mum asked [1].
    You leave on a Saturday (9 Oct) [1].
    It is a two-week trip [1].
    At your June 18 checkup, your blood pressure was 128/82 [2].
    Your BP was 128 over 82 and your pulse 61 bpm [2].
    You weighed 79.4kg, compared with 83kg a year earlier [2].
    You've gone from 83 to 79.4 kg [2].
    Dr. Okoye recommended 1,000 IU of vitamin D a day for three months [2].
    The retest is on September 20th, well before you leave on October 9th [1][2].
    ### Health\nYour retest is 20 September [2].
    Based on your notes (*Japan trip*), there are 4 travellers [1].
    I couldn't find a hotel for Kyoto in your notes; they only say 4 nights [1].
  changed: |
    You fly on NH221 [1].
    The flight leaves at 9 PM [1].
    The trip ends on 25 October [1].
    Tickets were £3,840 [1].
    Tickets were $3,480 [1].
    You have six nights in Tokyo [1].
    The ryokan costs ¥26,000 [1].
    The rail pass covers 14 days [1].
    Mum asked for "no more than three temples a day" [1].
    Your blood pressure was 138/82 [2].
    You weighed 74.9 kg [2].
    Take 2000 IU daily [2].
    Take it for 3 weeks [2].
    The retest is on 20 October [2].
    The checkup was on June 8 [2].
  invented: |
    You also booked Osaka [3].
    Your packing list is in [[Japan packing]].
    Your cholesterol was fine (life/health/bloodwork.md).
    You land in the afternoon [1,2,3].
- passages:
  - path: eng/adr/0017-queue.md
    title: 17. Use NATS for job queues
    about: "status: accepted\ndate: 2026-02-11"
    text: |
      Chosen option: "NATS JetStream", because it handled 45k msgs/s on 3 nodes, against 18k for RabbitMQ 3.12.
      Migration is estimated at 6-8 weeks and ~$15K. We keep messages for 72h. Supersedes ADR-0009.
  - path: eng/incidents/INC-4471.md
    text: |
      > [!warning] Customer impact
      > 3.2% of checkouts failed between 09:14 and 10:02 UTC on 2026/11/30.

      Root cause: an _expired_ intermediate certificate. Refunds totalled EUR 8,912.40 across 317 orders.
  - kind: total
    path: decisions
    text: 23 decisions, 4 superseded.
  faithful: |
    You chose NATS JetStream in ADR 17, accepted on 11 February 2026 [1].
    ADR-0017 replaces ADR-9 [1].
    NATS sustained 45,000 messages per second on a three-node cluster [1].
    RabbitMQ 3.12 only reached 18,000 msgs/s [1].
    The migration should take six to eight weeks [1].
    Expect 6–8 weeks and about $15,000 [1].
    Messages are retained for 72 hours [1].
    Messages are retained for 3 days [1].
    The decision ("Use NATS for job queues") is marked "accepted" [1].
    | Option | Throughput | Source |\n|:--|--:|:-:|\n| NATS | 45k/s | [1] |\n| RabbitMQ | 18k/s | [1] |
    On Nov. 30, 2026, 3.2% of checkouts failed [2].
    The incident lasted from 9:14 to 10:02 UTC [2].
    It started at 9:14 a.m. UTC [2].
    INC-4471 was caused by "an expired intermediate certificate" [2].
    Refunds came to €8,912.40 over 317 orders [2].
    You refunded nearly €9,000 [2].
    More than 300 orders were refunded [2].
    The outage lasted 48 minutes [2].
    You have 23 decisions on record, four of which are superseded [3].
    In short: NATS won on throughput [1], and the November incident was unrelated [2].
    **TL;DR** — NATS, for speed (45k vs. 18k msgs/s) [1].
    > **Note:** the estimate is rough [1].
    Details: eng/adr/0017-queue.md#decision-outcome [1]
    If you need more, try `queue.stats()[2]` or ask again.
    The two notes don't conflict [1, 2].
    The ADR does not say whether "exactly-once" delivery was tested [1].
  changed: |
    NATS handled 54k msgs/s [1].
    It ran on five nodes [1].
    They compared it with RabbitMQ 3.13 [1].
    Migration will take 6-8 months [1].
    Migration will cost $150K [1].
    Messages are kept for 48 hours [1].
    It supersedes ADR-0008 [1].
    It was accepted on 2 November 2026 [1].
    The chosen option was "Apache Kafka" [1].
    2.3% of checkouts failed [2].
    It ended at 10:20 UTC [2].
    It happened on November 3 [2].
    Refunds totalled €8,921.40 [2].
    The cause was "a revoked root certificate" [2].
    INC-4417 affected 317 orders [2].
    You have 32 decisions [3].
  invented: |
    Kafka was also considered [4].
    See eng/adr/0018-streams.md for the follow-up.
    This was confirmed in the "Postmortem Actions" note.
    It recurred in December [2-5].
- passages:
  - path: 读书/卡片笔记写作法.md
    about: "评分: 9"
    text: 卢曼在三十年里写了58本书，积累了9万张卡片。作者认为“不写，就无法思考”。我从2025年3月开始实践，每天写3张。
  - path: clients/Brightwater.org
    text: |
      * Brightwater renewal
      DEADLINE: <2027-08-31 Tue>
      Seats go from 250 to 400 at $18/seat/month, net 45. Their CFO, Ms. Adeyemi, wants a 7.5% cap on rises.
  faithful: |
    卢曼30年间写了58本书[1]。
    他积累了约90,000张卡片[1]。
    书中的核心观点是：“不写，就无法思考。”[1]
    你从2025年3月起每天写三张卡片，并给这本书打了9分[1]。
    Luhmann wrote 58 books in thirty years from 90,000 cards [1].
    You began in March 2025 [1].
    Brightwater's renewal is due Tuesday, August 31 [2].
    The renewal is due at the end of August [2].
    They're growing from 250 to 400 seats at $18 per seat per month [2].
    Payment terms are Net-45 [2].
    Payment is due in 45 days [2].
    Ms. Adeyemi wants increases capped at 7.5 percent. [2]
    1) Confirm the 400 seats [2]\n2) Answer the request for a 7.5% cap [2]
    Here's what I found in Brightwater.org [2]:\n\n* 400 seats\n* $18 a seat
  changed: |
    卢曼写了85本书[1]。
    他积累了6万张卡片[1]。
    作者认为“不读，就无法思考”[1]。
    你从2024年3月开始实践[1]。
    The renewal is due on August 13 [2].
    Seats go up to 450 [2].
    The price is $19 a seat [2].
    She wants a 5% cap [2].
    Terms are net 30 [2].
  invented: |
    另见《原子习惯》笔记[6]。
    The signed copy is clients/brightwater-msa.pdf.
    They paid late last year [Passage 3].
- passages:
  - path: home/house/Roof repair.md
    about: "contractor: Baines & Sons\nstatus: quoted"
    text: |
      Baines quoted $14,250 on Jan 12, valid for 60 days, with 30% down. Hollis quoted 16,900 but includes gutters.
      Work would start 2028-03-06 and take 4 to 5 days. The warranty is 25 years on shingles, 10 on labour.
      Insurer (claim HC-55102): "wind damage is covered, wear and tear is not". Our deductible is $1,000.
  - path: home/money/Budget 2028.md
    text: |
      | Category | Monthly ($) | Share |
      |---|---|---|
      | Mortgage | 2,140 | 38% |
      | Childcare | 1,275.50 | 22.5% |
      | Savings | 600 | 11% |
      The fixed rate of 3.875% ends in November 2029. Emergency fund: 21.5k.
  faithful: |
    The cheaper quote is from Baines & Sons at **$14,250** [1].
    Hollis came in at $16,900, gutters included [1].
    Baines's quote is dated January 12 and is good for 60 days [1].
    They want a 30% deposit [1].
    Work would begin on Monday, March 6, 2028 and last 4–5 days [1].
    Expect four or five days of work starting 6 March. [1]
    There's a 25-year warranty on the shingles and a 10-year one on labour [1].
    Your insurer said that "wind damage is covered", but "wear and tear is not" [1].
    The claim number is HC-55102, with a $1k deductible [1].
    You have two quotes [1]:\n\n1. Baines: $14,250\n2. Hollis: $16,900
    Hollis is $2,650 more expensive [1].
    Your mortgage is $2,140 a month, or 38% of the budget [2].
    Childcare costs $1,275.50/month [2].
    Childcare is about $1,300 a month [2].
    You put aside $600 each month (11%) [2].
    The 3.875% fixed rate runs until Nov 2029 [2].
    Your emergency fund stands at $21,500 [2].
    The emergency fund ($21.5K) would cover the $14,250 quote [1][2].
    In your 2028 budget, the mortgage is the largest item [2].
    I found this in *Roof repair.md* and *Budget 2028.md* [1, 2].
    **Option 1 — Baines:** $14,250 [1]
    It might be worth getting a third quote [1].
    If you like, I can draft `roof-decision.md` for you.
  changed: |
    Baines quoted $14,520 [1].
    The quote is valid for 90 days [1].
    They want 25% down [1].
    Work starts on March 16 [1].
    It will take 4 to 5 weeks [1].
    The shingles have a 30-year warranty [1].
    The insurer said "all storm damage is covered" [1].
    The claim is HC-55120 [1].
    The deductible is $100 [1].
    The mortgage is $2,410 [2].
    Childcare takes 25.2% [2].
    The rate is 3.785% [2].
    The rate ends in November 2028 [2].
    The emergency fund is $215,000 [2].
    Baines quoted $16,900 [1].
  invented: |
    A third roofer quoted less [3].
    The inspection report (home/house/inspection.pdf) agrees.
    As [[Insurance policy]] explains, you are covered.
    Both notes agree [2][6].
- passages:
  - path: thesis/experiments/run-42.md
    about: "date: 2026-08-19"
    text: |
      Trained ResNet-50 for 90 epochs, batch 256, lr 3e-4, on 8×A100. Top-1: 76.3 (baseline 75.1). Took 11.5 hrs.
      Prof. Lindqvist's comment: *this is within noise, run five seeds*. Draft of ch. 4 is due Fri 2 Oct at noon.
  - path: journal/2026_09_05.md
    text: |
      - Ran 21.1 km in 1:52:30, a personal best
      - DONE call Grandma for her 90th
      - Read pp. 112-140 of [[The Dispossessed]]: "You cannot buy the revolution."
  - kind: total
    path: list_notes
    text: 1,032 notes match.
  faithful: |
    Run 42 reached 76.3% top-1 accuracy against a 75.1% baseline [1].
    You trained a ResNet-50 for 90 epochs with a batch size of 256 [1].
    The learning rate was 3e-4 [1].
    The learning rate was 0.0003 [1].
    It used eight A100 GPUs and took 11.5 hours [1].
    Training took 11 hours 30 minutes [1].
    Prof. Lindqvist thought it was "within noise" and asked for 5 seeds [1].
    Chapter 4 is due on Friday, October 2nd at 12:00 [1].
    The experiment dates from August 2026 [1].
    On September 5, 2026 you ran 21.1 km [2].
    Your time was 1:52:30, "a personal best" [2].
    You called your grandmother for her 90th birthday [2].
    You read pages 112 to 140 of [[The Dispossessed]] [2].
    You copied out the line ‘You cannot buy the revolution’ [2].
    > "You cannot buy the revolution." [2]
    That Saturday you set a personal best [2].
    There are 1032 matching notes [3].
    Just over a thousand notes match [3].
    - Thesis: chapter 4 due 2 Oct [1]\n- Running: 21.1 km [2]
    Run 42 beat the baseline. However, the gain may be noise. [1]
    In your code, `scores[3]` holds the result [1].
  changed: |
    Top-1 accuracy was 77.3 [1].
    You trained for 100 epochs [1].
    You used ResNet-101 [1].
    The learning rate was 3e-5 [1].
    It took 15 hours [1].
    He asked for three seeds [1].
    He said it was "clearly significant" [1].
    The draft is due on 9 October [1].
    The draft is due on Thursday [1].
    You ran 42.2 km [2].
    Your time was 1:42:30 [2].
    Your time was 1:52:03 [2].
    It was her 80th birthday [2].
    The line was "You cannot sell the revolution" [2].
    1,023 notes match [3].
  invented: |
    Run 43 did better (thesis/experiments/run-43.md).
    You finished the book a week later [4].
    According to your note "Marathon plan", the race is next.
    There is more in [the lab log](thesis/lab-log.md).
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
- passages:
  - path: family/school/Parents evening.md
    about: "date: 2027-11-04\nchild: Mila"
    text: |
      Mila scored 87/100 in maths and reads at level 14. Mr. Osei said she is "curious, quick and a bit careless".
      Attendance 96.5%. The ski trip (Feb 13-18) costs €640, with €150 due by 1 December. Pickup moves to 3:20pm.
  - path: family/car/Service log.md
    text: |
      | Date | Odometer | Work | Cost |
      |---|---|---|---|
      | 2026-04-17 | 48,210 km | oil, filters | €189 |
      | 2027-05-02 | 63,905 km | brakes | €742.80 |
      Next service at 80,000 km or in 12 months. Tyres are 205/55 R16 at 2.3 bar.
  faithful: |
    Mila got 87 out of 100 in maths [1].
    She scored 87% in maths and is on reading level 14 [1].
    At the November 4 parents' evening, Mr. Osei called her "curious, quick and a bit careless" [1].
    Her teacher finds her “a bit careless”, though also "curious" [1].
    Her attendance is 96.5 percent [1].
    The ski trip runs from 13 to 18 February and costs 640 euros [1].
    A €150 deposit is due on **December 1st** [1].
    You need to pay 150 EUR by Dec 1. [1]
    Pickup is now at 15:20 [1].
    Key dates [1]:\n\n- **1 Dec:** €150 due\n- **13–18 Feb:** ski trip
    The last service was on May 2, 2027, at 63,905 km [2].
    The brakes cost €742.80 [2].
    The brake job was about €740 [2].
    In April 2026 you paid €189 for oil and filters [2].
    The car had done nearly 64,000 km by then [2].
    The next service is due at 80k km or after a year [2].
    Inflate the 205/55 R16 tyres to 2.3 bar [2].
    The log has two entries [2].
    Upcoming costs include the €640 trip [1] and a service at 80,000 km [2].
    I don't see anything about insurance in the service log [2].
    That's all from your "Service log" note [2].
  changed: |
    Mila got 78 out of 100 [1].
    She reads at level 16 [1].
    Mr. Osei called her "bright but lazy" [1].
    Attendance is 95.6% [1].
    The trip is Feb 13-19 [1].
    The trip costs €460 [1].
    The deposit is due by 10 December [1].
    Pickup is at 3:30pm [1].
    The last service was on 2 March 2027 [2].
    The odometer read 69,305 km [2].
    The brakes cost €724.80 [2].
    The next service is in 18 months [2].
    The pressure should be 2.5 bar [2].
  invented: |
    Her report card agrees [3].
    The inspection is due soon, per family/car/Inspection.md.
    See [[Ski packing list]] for what to bring.
- passages:
  - path: sales/accounts/Northwind.md
    about: "stage: negotiation\nvalue: 186000\nclose: 2028-01-31"
    text: |
      Northwind has 1,850 employees and wants 600 licences on a 3-year term. Legal objects to section 12.4.
      Their CTO wrote: "If SSO isn't live by March, the deal is off." We can go to 17.5% off list, no further.
      Security review SEC-0882 takes 10 business days. Next call Tuesday at 10am PT.
  - path: eng/status/2027-W49.md
    text: |
      - SSO is 70% done, ETA 2028-02-15
      - Build time down from 14m 30s to 6 min after moving to Node 22.3.0
      - 2 Sev-1s this month, MTTR 47 min
  - kind: total
    path: open_loops
    text: "9 open loops (topic: northwind)"
    about: "overdue: 2"
  faithful: |
    The Northwind deal is worth $186,000 and should close by January 31, 2028 [1].
    It's a $186K opportunity in the "negotiation" stage [1].
    Northwind (1,850 staff) is asking for 600 licences over three years [1].
    The term would be 36 months [1].
    Their lawyers have a problem with §12.4 [1].
    The CTO warned that "the deal is off" if SSO isn't live by March [1].
    > If SSO isn't live by March, the deal is off. [1]
    Your discount floor is 17.5% off list [1].
    Allow ten business days for the security review (SEC-0882) [1].
    You speak to them next on Tuesday at 10:00 AM Pacific [1].
    SSO is 70% complete, with an ETA of 15 Feb 2028 [2].
    SSO should land in mid-February [2], ahead of the March deadline [1].
    SSO is expected in Q1 2028. [2]
    Builds now take six minutes [2].
    Builds used to take 14.5 minutes [2].
    The team upgraded to Node 22 [2].
    There were two Sev-1 incidents, with a mean time to recovery of 47 minutes [2].
    The week 49 status has the details [2].
    You have nine open loops for Northwind, two of them overdue [3].
    **Bottom line:** the deal hinges on SSO [1][2].
    1. Close out SEC-0882 [1].\n2. Ship SSO by Feb 15 [2].\n3. Clear the 2 overdue tasks [3].
    I'd suggest telling them 20 February to be safe.
  changed: |
    The deal is worth $168,000 [1].
    It should close on January 13 [1].
    They want 650 licences [1].
    They want a five-year term [1].
    Legal objects to section 14.2 [1].
    The CTO wrote "If SSO isn't live by April, the deal is off" [1].
    You can go to 20% off [1].
    The review is SEC-0828 [1].
    The call is on Thursday [1].
    SSO is 90% done [2].
    The ETA is 15 January [2].
    They moved to Node 20.3.0 [2].
    MTTR was 74 minutes [2].
    You have 19 open loops [3].
  invented: |
    Procurement has signed off [5].
    The redlines are in `sales/contracts/northwind-msa.docx`.
    According to the "Northwind QBR" note, usage is up.
    SSO is on track [2, 4].
- passages:
  - path: life/odds and ends.md
    about: "attendees: Ana, Bo, Cy, Di, Ed, Flo and Gus"
    text: |
      bought the van in march 2021. Refit will be 40-60k. Open 14:00-16:00, gate shuts at 00:00. Ran 5k in 27:40.
      Add 1½ cups to 1500 ml of stock. Stamps are $0.50. The till runs Python 3.12.
  faithful: |
    You bought the van in March 2021 [1].
    The refit should cost between $40,000 and $60,000 [1].
    It is open 2–4 pm, and the gate shuts at midnight [1].
    You ran 5 km in 27 minutes and 40 seconds [1].
    Add 1.5 cups to 1.5 litres of stock [1].
    A stamp is 50 cents [1].
    The till runs on Python 3 [1].
    Seven people attended [1].
  changed: |
    You bought the van in May 2021 [1].
    The refit should cost 30–60k [1].
    It is open 1–4 pm [1].
    You ran it in 27 minutes and 14 seconds [1].
    Add 2½ cups [1].
    A stamp is 60 cents [1].
    The till runs on Python 2 [1].
    Eight people attended [1].
  invented: |
    The van is blue [2].
- passages:
  - path: travel/Lisbon 2028.md
    about: "dates: 2028-04-08 to 2028-04-15\ntravellers: me, Sam, Ollie"
    text: |
      ## Flights
      TP1363 LHR T2 07:25 -> LIS 10:05, booking ref K7XQ2M. £412.60 for the three of us, one 23kg bag.
      ## Flat
      Rua da Rosa 118, 3rd floor, no lift. €95/night + €40 cleaning. Check-in from 3pm, door code 4471.
      Free cancellation until 25 March. Host says "the street is lively until about 2am, bring earplugs".
  - path: travel/Lisbon ideas.md
    text: |
      - Sintra: train from Rossio every 20 min, takes 40 min, €4.60 return
      - Oceanário, open 10-20h, kids under 13 half price
      - Tram 28 before 9am or not at all
      - Jerónimos closed Mondays
  faithful: |
    You're in Lisbon from **April 8 to April 15, 2028** [1].
    The trip is booked for 8–15 April [1].
    Your outbound flight, TP1363, leaves Heathrow Terminal 2 at 7:25 AM and lands at 10:05 AM [1].
    The booking reference is `K7XQ2M` [1].
    Flights came to £412.60 for all three travellers, including one 23 kg bag [1].
    You spent just over £400 on flights [1].
    The apartment is on the third floor of Rua da Rosa 118 (no elevator) [1].
    It costs €95 per night, plus a €40 cleaning fee [1].
    You can check in from 15:00; the door code is **4471** [1].
    Note that free cancellation ends on March 25th [1].
    The host warns that the street is "lively until about 2am" and recommends earplugs [1].
    You fly out on a Saturday [1].
    Trains to Sintra leave Rossio every 20 minutes, and the 40-minute ride is €4.60 round trip [2].
    The aquarium is open from 10 am to 8 pm [2].
    Children under 13 get 50% off [2].
    If you want to ride Tram 28, go before 9:00 [2].
    Avoid Monday for the Jerónimos Monastery, as it's closed [2].
    You've noted four ideas so far [2].
    | Item | Cost |\n|---|---|\n| Flights | £412.60 [1] |\n| Flat | €95/night [1] |\n| Sintra train | €4.60 [2] |
    ### Before you go\n\n- Cancel by **25 Mar** if plans change [1]\n- Pack earplugs [1]
    Your notes don't mention a return flight for the 15th [1].
  changed: |
    You fly on April 18 [1].
    Your flight is TP1336 [1].
    It leaves at 7:45 am [1].
    Flights came to £421.60 [1].
    The bag allowance is 20 kg [1].
    The flat is €59 per night [1].
    The door code is 4417 [1].
    The host says the street is "quiet after midnight" [1].
    The train costs €6.40 [2].
    The monastery is closed on Tuesdays [2].
  invented: |
    The hotel has a pool [4].
    See [[Porto day trip]] for more.
- passages:
  - path: eng/incidents/2028-02-09 checkout outage.md
    about: "severity: SEV2\ncommander: Ruth Adeyemi"
    text: |
      Checkout returned 503s from 13:52 to 14:39 UTC (47 min). ~3,100 orders failed, est. $88k lost.
      Root cause: PR #5127 lowered the pool from 200 to 20 connections. p99 went from 180ms to 9.4s.
      Rolled back to v4.18.2. Ruth: "Nobody was paged for the first eleven minutes, and that's the real bug."
      - [x] Restore pool size
      - [ ] Alert on pool saturation > 80% (OPS-771) 📅 2028-02-23
      - [ ] Canary config changes at 5% for 30 min
  - path: eng/SLOs.md
    text: |
      | Service | Target | Jan | Feb |
      |---|---|---|---|
      | checkout | 99.95% | 99.98% | 99.87% |
      | search | 99.9% | 99.93% | 99.91% |
      We run PostgreSQL 16.4 on 3 nodes with 64GB each. Backups are kept 35 days; RPO 5 min, RTO 1h.
  faithful: |
    The checkout outage on February 9, 2028 lasted 47 minutes [1].
    It ran from 1:52 PM to 2:39 PM UTC [1].
    This was a SEV-2, with Ruth Adeyemi as incident commander [1].
    Roughly 3,100 orders failed, at an estimated cost of $88,000 [1].
    Customers saw HTTP 503 errors [1].
    The root cause was PR #5127, which cut the connection pool from 200 to 20 [1].
    p99 latency jumped from 180 ms to 9.4 seconds [1].
    Latency rose to over 9 seconds [1].
    The team rolled back to version 4.18.2 [1].
    As Ruth put it, "Nobody was paged for the first eleven minutes, and that's the real bug." [1]
    No one was paged for 11 minutes, which Ruth called “the real bug” [1].
    Two follow-ups are still open [1]:\n\n1. Alert when pool saturation exceeds 80% (OPS-771, due Feb 23)\n2. Canary config changes at 5% for 30 minutes
    One of the 3 action items is done [1].
    Config changes will be canaried for half an hour [1].
    Checkout missed its 99.95% target in February, at 99.87% [2].
    Search stayed above its 99.9% SLO in both January and February [2].
    You're on Postgres 16, across three 64 GB nodes [2].
    Backups are retained for five weeks [2].
    The recovery objectives are a 5-minute RPO and a one-hour RTO [2].
    The 47-minute outage [1] likely explains February's dip to 99.87% [2].
    **TL;DR:** a config change (#5127) took checkout down for 47 min. [1]
  changed: |
    The outage lasted 57 minutes [1].
    It started at 13:25 UTC [1].
    About 1,300 orders failed [1].
    It cost an estimated $8.8k [1].
    The cause was PR #5217 [1].
    They rolled back to v4.18.1 [1].
    Ruth said "nobody was paged for the first twenty minutes" [1].
    The alert is due on 28 February [1].
    Checkout was at 99.78% [2].
    Backups are kept for 30 days [2].
  invented: |
    The full timeline is in eng/incidents/timeline.md.
    Payments were unaffected [3].
- passages:
  - path: health/Dr Lindqvist 2028-01-17.md
    text: |
      BP 138/86, resting HR 64, weight 81.4 kg (down 3.2 since Sept). LDL 3.9 mmol/L, want it under 3.0. HbA1c 5.6%.
      Start atorvastatin 20mg, 1x daily, evenings. Vit D 2000 IU through April. Recheck bloods in 12 wks.
      She said walking "counts more than people think". Aim: 150 min/week.
  - path: money/Mortgage.md
    about: "lender: Halden Building Society"
    text: |
      Balance £214,380 at 31/12/2027. Fixed at 4.19% until Oct 2029, then SVR (7.24% today). £1,187 pcm, 22 yrs left.
      Can overpay 10% a year without penalty; ERC is 2% this year, 1% next. House valued at 340k last June, LTV 63%.
  faithful: |
    At your January 17 appointment, your blood pressure was 138/86 [1].
    Your BP was 138 over 86, with a resting heart rate of 64 bpm [1].
    You weighed 81.4 kg, down 3.2 kg since September [1].
    You've lost about 3 kg [1].
    Your LDL is 3.9 mmol/L, and the goal is below 3 [1].
    HbA1c was 5.6% [1].
    Dr. Lindqvist started you on atorvastatin (20 mg once a day, in the evening) [1].
    Keep taking 2,000 IU of vitamin D until the end of April [1].
    Bloodwork should be repeated in 12 weeks [1].
    She wants 150 minutes of activity per week and said walking "counts more than people think" [1].
    That's 2.5 hours a week [1].
    As of December 31, 2027, you owed **£214,380** [2].
    The outstanding balance is roughly £214k [2].
    Your rate is fixed at 4.19% through October 2029, after which it reverts to the SVR (currently 7.24%) [2].
    You pay £1,187 a month, with 22 years remaining [2].
    You may overpay up to 10% per year penalty-free [2].
    The early repayment charge drops from 2% to 1% next year [2].
    The house was valued at £340,000 in June, putting your loan-to-value at 63% [2].
    The fix ends in late 2029 [2].
    - **Balance:** £214,380 [2]\n- **Rate:** 4.19% (fixed) [2]\n- **Payment:** £1,187/month [2]
    According to your *Mortgage* note, the lender is Halden Building Society [2].
  changed: |
    Your blood pressure was 128/86 [1].
    You weighed 84.1 kg [1].
    The dose is 40 mg [1].
    Take 4,000 IU of vitamin D [1].
    Recheck in six weeks [1].
    She said walking "is all you need" [1].
    You owe £241,380 [2].
    The rate is 4.91% [2].
    The fix ends in October 2028 [2].
    The house is worth £430,000 [2].
  invented: |
    Your dentist agrees [7].
- passages:
  - path: research/papers/Okonkwo 2026.md
    about: "authors: Okonkwo, Baird, Tanaka\nyear: 2026\nrating: 4"
    text: |
      RCT, n=1,264 students in 38 schools, grades 6-8. Spaced quizzes raised test scores by 0.21 SD (CI 0.09-0.33).
      Effect faded by a third after 6 months. Attrition 12.5%. Cost ~$14 per pupil.
      > The benefit was concentrated among students who began in the bottom quartile. (p. 17)
      My take: solid, but Table 4 looks underpowered.
  - path: work/1-1s/Marta.md
    text: |
      ## 2028-03-06
      Marta wants to move to L5 by H2. Led 3 launches, mentors 2 juniors. Feels "stuck doing glue work".
      Raise: 6.5% approved, effective Apr 1, new base 127,800. PTO 19-30 June. Next 1:1 in a fortnight.
  faithful: |
    Okonkwo et al. (2026) ran a randomized trial with 1,264 students across 38 schools [1].
    The participants were in 6th through 8th grade [1].
    More than 1,200 students took part [1].
    Spaced quizzing improved scores by 0.21 standard deviations (CI: 0.09 to 0.33) [1].
    About one-third of the effect had faded six months later [1].
    Attrition was 12.5%, and the program cost around $14 per student [1].
    The authors write that the benefit "was concentrated among students who began in the bottom quartile" (p. 17) [1].
    > "The benefit was concentrated among students who began in the bottom quartile." [1]
    You rated the paper a 4 and thought it "solid", though you flagged Table 4 as underpowered [1].
    It has three authors [1].
    In your March 6 one-on-one, Marta said she's aiming for L5 by H2 [2].
    She hopes to be promoted by the second half of the year [2].
    She has led three launches and mentors two junior engineers [2].
    She feels "stuck doing glue work." [2]
    Her 6.5% raise takes effect on April 1, bringing her base to $127,800 [2].
    Her new salary is about $128K [2].
    She's out June 19–30 [2].
    Your next 1:1 is in two weeks [2].
    The raise starts in Q2 [2].
    Here's what came up on 6 March [2]:\n- promotion to L5\n- a 6.5% raise\n- time off from 19 June
    The main concern is 'glue work' [2].
  changed: |
    The trial had 1,624 students [1].
    It covered 83 schools [1].
    Scores rose by 0.31 SD [1].
    The effect faded after 9 months [1].
    The authors say the benefit "was concentrated among students who began in the top quartile" [1].
    The paper is from 2025 [1].
    She wants to reach L6 [2].
    Her raise is 5.6% [2].
    She is away 19–30 July [2].
    She has led four launches [2].
  invented: |
    A replication is summarised in [[Baird 2027]].
- passages:
  - path: garden/allotment.md
    text: |
      Plot 14b, 125 m², rent £62/yr due each 1 Oct. Last frost usually mid May.
      Sow tomatoes indoors 6-8 weeks before, 21°C, plant out 45cm apart. 2027 harvest: 18.5kg toms, 40 courgettes (!).
      Feed 1:10 comfrey every other week. Water butt holds 210L.
  - path: clients/Fennel & Co/call 12 Jan.md
    about: "date: 2028-01-12"
    text: |
      Budget 25-30k EUR, maybe 35 if we include the app. Want to launch before their 10th anniversary on 3 Sept.
      Day rate 780. 40/40/20 payment split, net 30. Bounce rate is 71% on mobile, 4.2s load time.
      Jo: "we don't need it perfect, we need it live". Proposal by Fri 21st.
  - kind: total
    path: open_loops
    text: "17 open loops"
    about: "overdue: 4\nstale: 1"
  faithful: |
    Your plot is number 14b and measures 125 square metres [1].
    Rent is £62 a year, due on October 1 [1].
    The last frost is usually in mid-May [1].
    Start tomatoes indoors six to eight weeks earlier, at 21 °C [1].
    Space the plants 45 cm apart [1].
    In 2027 you harvested 18.5 kg of tomatoes and 40 courgettes [1].
    Dilute the comfrey feed 1:10 and apply it every two weeks [1].
    The water butt holds 210 litres [1].
    Fennel & Co's budget is €25,000–€30,000 [2].
    They might stretch to €35k if the app is included [2].
    They want to launch before their tenth anniversary on September 3 [2].
    Your day rate is €780 [2].
    Payment is split 40% / 40% / 20%, on net-30 terms [2].
    Invoices are due within 30 days [2].
    Mobile bounce rate is 71%, and pages take 4.2 seconds to load [2].
    Jo's priority is speed: "We don't need it perfect, we need it live" [2].
    The proposal is due on Friday the 21st [2].
    You owe them a proposal by Friday, January 21 [2].
    You have **17 open loops**, 4 of which are overdue and 1 stale [3].
    Four of your seventeen tasks are past due [3].
  changed: |
    The plot is 152 m² [1].
    Rent is £26 a year [1].
    Space them 60 cm apart [1].
    You harvested 15.8 kg [1].
    Their budget is €45–50k [2].
    The anniversary is on 13 September [2].
    The day rate is €870 [2].
    Jo said "we need it perfect" [2].
    Pages take 2.4 seconds [2].
    You have 71 open loops [3].
  invented: |
    The contract is signed [2][6].
- passages:
  - path: 工作/周会 2028-05-08.md
    text: |
      本月活跃用户 12.6万，环比增长 8%。新版本 3.2 定于 6月18日 上线，预算 45 万元。王敏说：“先把登录做稳，再谈增长。”
  - path: home/boiler.txt
    text: |
      Vaillant ecoTEC 832, fitted Nov 2022, 10 yr warranty if serviced annually. Pressure should be 1-1.5 bar cold.
      F.22 = low water. Gary 07700 900456, charges 85 for a service, weekdays 8-5. Last done 14/11/27.
  faithful: |
    本月活跃用户为 126,000，环比增长 8% [1]。
    3.2 版本计划在6月18日上线[1]。
    预算是45万元 [1]。
    王敏的意见是“先把登录做稳” [1]。
    Monthly active users reached 126,000, up 8% month over month [1].
    Version 3.2 is due on June 18, with a budget of ¥450,000 [1].
    This comes from the May 8 weekly meeting [1].
    Your boiler is a Vaillant ecoTEC 832, installed in November 2022 [2].
    It has a ten-year warranty, provided it's serviced once a year [2].
    When cold, the pressure should read between 1.0 and 1.5 bar [2].
    Error F22 means the water is low [2].
    Call Gary on 07700 900456 [2].
    He charges £85 per service [2].
    He works weekdays from 8am to 5pm [2].
    It was last serviced on 14 November 2027 [2].
    1. Check the gauge (1–1.5 bar) [2].\n2. If you see **F.22**, top up the water [2].
  changed: |
    活跃用户为 16.2万 [1]。
    新版本在6月28日上线 [1]。
    王敏说“先做增长” [1]。
    The warranty is five years [2].
    The pressure should be 2 bar [2].
    Call Gary on 07700 900465 [2].
    It was last serviced on 14 October 2027 [2].
  invented: |
    The manual is at `home/manuals/boiler.pdf`.
- passages:
  - path: wedding/Venue.md
    about: "status: booked\ndate: 2029-09-22"
    text: |
      Holloway Barn, seats 110 (140 standing). Hire £6,750 inc VAT, 25% deposit paid 3 Nov, rest due 8 weeks before.
      Ceremony 2.30pm, food at 5, music off 11:45. Corkage £12/bottle. 9 rooms on site @ £135.
      Beth (coordinator): "confetti is fine as long as it's real petals".
  - path: wedding/Guests.md
    text: |
      Invited 124. Yes 88, no 11, waiting on 25. 14 veggie, 3 GF, 1 nut allergy (Uncle Ray).
      RSVP deadline July 1st. Coach from the station: 49 seater, £380, leaves 1.15.
  faithful: |
    The wedding is on Saturday, September 22, 2029, at Holloway Barn [1].
    The barn seats 110 guests, or holds 140 standing [1].
    Venue hire is **£6,750** including VAT [1].
    You paid a 25% deposit on November 3 [1].
    A quarter of the fee has been paid already [1].
    The balance is due eight weeks before the day [1].
    The ceremony starts at 2:30 PM, with dinner at 5:00 PM [1].
    Music has to stop at 11:45 pm [1].
    Corkage is £12 per bottle [1].
    There are nine on-site rooms at £135 each [1].
    Beth confirmed that confetti is fine "as long as it's real petals" [1].
    Of the 124 people invited, 88 have accepted and 11 have declined [2].
    You're still waiting to hear from 25 guests [2].
    Dietary needs: 14 vegetarian, 3 gluten-free, and one nut allergy [2].
    RSVPs close on 1 July [2].
    A 49-seat coach (£380) will leave the station at 1:15 pm [2].
    With 88 confirmed [2], you're within the 110-seat limit [1].
    **Timeline** [1]:\n\n- 14:30 – ceremony\n- 17:00 – food\n- 23:45 – music ends
    Nearly 90 people have said yes [2].
    I couldn't find anything about a photographer in these notes [1][2].
  changed: |
    The wedding is on September 29 [1].
    It seats 120 [1].
    Hire is £7,650 [1].
    The deposit was 20% [1].
    The ceremony is at 3:30 pm [1].
    Beth said "no confetti of any kind" [1].
    You invited 142 people [2].
    RSVPs close on July 11 [2].
    The coach costs £830 [2].
  invented: |
    The florist is booked [3].
- passages:
  - path: startup/Board update Q3.md
    about: "date: 2028-10-10"
    text: |
      ARR $2.35M (+18% QoQ). NRR 112%. Burn 190k/mo, cash 4.1M -> 21 mo runway. Headcount 27 (19 eng).
      Churned 2 logos, incl. Brightwell ($64k). CAC payback 14 mo. Series B target: $15-20M in H1 2029.
      Ask from Noor: "stop discounting to hit the quarter".
  - path: startup/adr/0012-queue.md
    about: "status: accepted\ndate: 2028-08-29"
    text: |
      We will move from RabbitMQ 3.13 to SQS. Peak is 4,500 msg/s; payloads max 256 KB. Saves ~$1.1k a month and
      about 6 hrs/wk of ops. Visibility timeout 90s, 5 retries, then DLQ (14-day retention). Supersedes ADR-0007.
  faithful: |
    ARR reached **$2.35 million** in Q3, up 18% quarter over quarter [1].
    Net revenue retention stands at 112% [1].
    You're burning $190K a month against $4.1M in cash, which gives 21 months of runway [1].
    There's a little over $4 million in the bank [1].
    The team is 27 people, 19 of them engineers [1].
    You lost two customers, including Brightwell, worth $64,000 [1].
    CAC payback is 14 months [1].
    The plan is to raise a $15M–$20M Series B in the first half of 2029 [1].
    Noor's request was to "stop discounting to hit the quarter" [1].
    These numbers are from the third-quarter board update (October 10, 2028) [1].
    ADR 12, accepted on August 29, moves you from RabbitMQ to SQS [2].
    You're currently on RabbitMQ 3.13 [2].
    Peak throughput is 4.5k messages per second [2].
    Payloads are capped at 256KB [2].
    It should save about $1,100/month and roughly six hours of ops work each week [2].
    Messages get a 90-second visibility timeout and five retries before going to the dead-letter queue [2].
    The DLQ keeps messages for two weeks [2].
    This decision replaces ADR-7 [2].
    | Metric | Q3 |\n|---|---|\n| ARR | $2.35M [1] |\n| NRR | 112% [1] |\n| Runway | 21 months [1] |
    In short, growth is healthy (18% QoQ), but runway is 21 months. [1]
  changed: |
    ARR is $3.25M [1].
    Growth was 28% [1].
    Runway is 12 months [1].
    Headcount is 72 [1].
    Noor said to "keep discounting to hit the quarter" [1].
    Peak is 45,000 messages a second [2].
    The timeout is 60 seconds [2].
    It supersedes ADR-0009 [2].
    It was accepted on 19 August [2].
  invented: |
    The details are in startup/adr/0013-cache.md.
- passages:
  - path: training/2028-03-12.md
    text: |
      Half marathon!! 1:48:32, PB by 4 min. Avg pace 5:09/km, HR 168. Gels at 7 and 14k. 9°C, windy.
      Left calf tight from km 17. Came 412th of 2,960. Shoes now at 610km, replace at 700.
  - path: recipes/Focaccia.md
    text: |
      500g strong flour, 400ml water (80%), 7g yeast, 2 tsp salt, 4 tbsp oil. Fold x4, 30 mins apart.
      Fridge overnight (12-18h). 9x13 tin. 230C / 450F for 22-25 min. Keeps 2 days. Mum says "more oil than feels right".
  faithful: |
    You ran the half marathon on March 12 in **1:48:32** [1].
    Your time was 1 hour, 48 minutes and 32 seconds [1].
    That was a personal best by four minutes [1].
    You averaged 5:09 per kilometre, with a heart rate of 168 bpm [1].
    You took gels at 7 km and 14 km [1].
    It was 9 degrees and windy [1].
    Your left calf tightened from the 17th kilometre [1].
    You placed 412th out of 2,960 runners [1].
    The field was almost 3,000 strong [1].
    Your shoes have 610 km on them, and you plan to replace them at 700 km [1].
    You'll need 500 g of strong flour, 400 mL of water and 7 g of yeast [2].
    The dough is 80% hydration [2].
    Add two teaspoons of salt and four tablespoons of oil [2].
    Do four sets of folds, 30 minutes apart [2].
    Refrigerate for 12 to 18 hours [2].
    Use a 9×13-inch pan [2].
    Bake at 230°C (450°F) for 22–25 minutes [2].
    It keeps for up to two days [2].
    Your mum's tip: use "more oil than feels right" [2].
    1. Mix and fold 4 times [2].\n2. Chill for at least 12 hours [2].\n3. Bake for about 25 minutes [2].
  changed: |
    You finished in 1:43:32 [1].
    Your pace was 5:19 per km [1].
    You came 214th [1].
    The race was on March 21 [1].
    Use 450 ml of water [2].
    Bake at 200°C [2].
    Bake for 35 minutes [2].
    Chill for 24 hours [2].
    Mum says "less oil than you think" [2].
  invented: |
    See [[Sourdough]] for the starter.
- passages:
  - path: flat/Lease.pdf
    anchor: flat/Lease.pdf#page=4
    text: |
      7.2 The Tenant shall pay Rent of One Thousand Four Hundred and Fifty Pounds (£1,450.00) on the first day of each
      calendar month. 7.3 Interest accrues at 3% above base rate on Rent more than fourteen (14) days late.
      9.1 Either party may end this Agreement on not less than two months' written notice, expiring no earlier than
      28th February 2029. The Deposit of £1,673 shall be returned within 10 working days.
  - path: flat/Repairs.md
    text: |
      - 2028-09-04 emailed agent re damp in bedroom 2
      - 2028-09-19 chased. Kyle: "someone will be out within the week"
      - 2028-10-02 surveyor came, moisture 28%, quote £2.4k, job ref 55-0193
      - still nothing as of 30 Oct
  faithful: |
    Your rent is £1,450 per month, due on the 1st [1].
    Rent is payable on the first of each month (clause 7.2) [1].
    Under clause 7.3, interest of 3% above base rate applies once rent is more than 14 days late [1].
    You have a two-week grace period before interest applies [1].
    You need to give at least 2 months' written notice [1].
    The earliest the tenancy can end is February 28, 2029 [1].
    The lease requires "not less than two months' written notice" (§9.1) [1].
    Your £1,673 deposit must be returned within ten business days [1].
    This is all on page 4 of the lease [1].
    > Either party may end this Agreement on not less than two months' written notice [1]
    You first reported the damp on September 4, 2028 [2].
    The problem is in the second bedroom [2].
    When you chased on Sept. 19, Kyle promised that "someone will be out within the week" [2].
    A surveyor visited on 2 October and measured 28% moisture [2].
    The repair was quoted at £2,400 (job reference 55-0193) [2].
    As of October 30, nothing had been done [2].
    You've contacted the agent twice [2].
    The issue has been open since early September [2].
    Timeline [2]:\n- **Sep 4** – reported\n- **Sep 19** – chased\n- **Oct 2** – survey\n- **Oct 30** – no progress
    You could point to the 2 October survey [2] when giving notice under 9.1 [1].
  changed: |
    Rent is £1,540 [1].
    Interest is 4% above base [1].
    You must give three months' notice [1].
    It can end on 28 January 2029 [1].
    The deposit comes back within 30 days [1].
    You reported it on September 14 [2].
    Kyle said "someone will be out tomorrow" [2].
    Moisture was 38% [2].
    The quote was £4,200 [2].
  invented: |
    The inventory lists the damp [5].
- passages:
  - path: uni/HIST210/Lecture 6.md
    text: |
      Black Death reaches Sicily Oct 1347, England by summer 1348. Kills 30-50% of Europe (~25m).
      Wages double by the 1370s. Statute of Labourers 1351; Peasants' Revolt 1381. 14th c. chronicler Knighton:
      "there was such a shortage of servants". Essay: 2500 words, 40% of grade, due wk 9 (Nov 17, noon). Read ch. 3-5.
  - path: homelab/nas.md
    text: |
      4x 8TB in RAIDZ1, 21.8 TiB usable, 67% full. TrueNAS 24.10.2. IP 10.0.20.5, UI on :8443. Idles at 38W.
      Scrub 1st Sunday monthly 03:00. Snapshots hourly, keep 48. Disk 3 has 16 reallocated sectors, warranty ends 05/2029.
  faithful: |
    The plague reached Sicily in October 1347 and England by the summer of 1348 [1].
    It killed between 30% and 50% of Europe's population, around 25 million people [1].
    Up to half of Europe died [1].
    Wages had doubled by the 1370s [1].
    The Statute of Labourers (1351) preceded the Peasants' Revolt of 1381 [1].
    Knighton, a fourteenth-century chronicler, wrote of "such a shortage of servants" [1].
    The essay is 2,500 words and is worth 40% of your grade [1].
    It's due in week 9, on November 17 at 12:00 [1].
    You need to read chapters 3 through 5 [1].
    This was covered in the sixth lecture of HIST 210 [1].
    The NAS has four 8 TB drives in RAIDZ1 [2].
    That gives 21.8 TiB of usable space, which is 67% full [2].
    It's about two-thirds full [2].
    It runs TrueNAS 24.10 [2].
    You can reach the UI at `10.0.20.5:8443` [2].
    Idle power draw is 38 watts [2].
    Scrubs run at 3 AM on the first Sunday of each month [2].
    Snapshots are taken every hour, and the last 48 are kept [2].
    ⚠️ Disk 3 shows 16 reallocated sectors [2].
    Its warranty runs until May 2029 [2].
  changed: |
    It reached Sicily in 1374 [1].
    About 52 million died [1].
    The essay is 3,500 words [1].
    It is due on November 27 [1].
    Knighton wrote of "a plague of servants" [1].
    The pool is 76% full [2].
    The address is 10.0.20.6 [2].
    Scrubs run on Saturday [2].
    Disk 3 has 61 bad sectors [2].
  invented: |
    According to the "Lecture 7" note, trade recovered.
- passages:
  - path: meetings/2028-11-14 Support review.md
    about: "attendees: Imani, Theo, Lars, Pilar"
    text: |
      1,932 tickets in Oct vs 1,610 in Sep. Median first reply 2h 10m (goal <1h). CSAT 4.4/5. 1 in 4 tickets is password reset.
      Decision: hire 2 agents for APAC, start by mid Jan. Pilar thinks the bot is "worse than nothing".
      - [ ] Theo: self-serve reset, SUP-318, by 12/8
      - [ ] Lars: weekend cover 10-4
  - path: people/Gran.md
    text: |
      b. 6 June 1941 in Cork. Moved to Leeds in '63, married 1965, 4 kids. Flat 12, Ashgrove Ct, LS6 2QT.
      Carer comes Mon/Wed/Fri 8.30. Ring after 6, not during the news. Shoe size 5.
  faithful: |
    Ticket volume rose from 1,610 in September to 1,932 in October [1].
    You handled close to 2,000 tickets last month [1].
    Median first response time was 2 hours 10 minutes, against a goal of under an hour [1].
    First replies take over two hours [1].
    CSAT is 4.4 out of 5 [1].
    One in four tickets is a password reset [1].
    Password resets account for 25% of tickets [1].
    On November 14, the team decided to hire two APAC agents, to start by mid-January [1].
    Pilar described the bot as “worse than nothing.” [1]
    Theo owns the self-serve reset (SUP-318), due December 8 [1].
    Lars is arranging weekend cover from 10 a.m. to 4 p.m. [1]
    Four people attended, and there are 2 action items [1].
    Your gran was born on June 6, 1941, in Cork [2].
    Her birthday is the 6th of June [2].
    She moved to Leeds in 1963 and married in 1965 [2].
    She has four children [2].
    Her address is Flat 12, Ashgrove Court, LS6 2QT [2].
    Her carer visits on Mondays, Wednesdays and Fridays at 8:30 [2].
    It's best to call after 6 pm [2].
    She wears a size 5 shoe [2].
  changed: |
    There were 1,392 tickets in October [1].
    First reply takes 3 hours 10 minutes [1].
    CSAT is 4.7 [1].
    Pilar called the bot "better than nothing" [1].
    The ticket is SUP-381 [1].
    She was born in 1914 [2].
    Her birthday is 16 June [2].
    The carer comes on Thursday [2].
    She lives in Flat 21 [2].
  invented: |
    Her doctor's number is there too [2, 9].
- passages:
  - path: work/Hiring plan 2030.md
    about: "owner: Celeste Marsh\nupdated: 2029-12-03"
    text: |
      We plan to grow from 42 to 58 people by the end of Q3. Two staff engineers come first (band 145-170k).
      Agency fees were $96,400 last year, so referrals get a $3,000 bonus from 1 February. Time to hire is 41 days; the
      target is 30. Offer acceptance fell to 68%. Celeste: "we lose people between the onsite and the offer".
  - path: work/Office move.md
    text: |
      Lease on 4th floor ends 31 May. New place: 620 sqm, €27/sqm, 5 yr term w/ break at 3. 64 desks, 6 meeting rooms.
      Fit-out quote 210k (Arden) vs 184.5k (Pike). Movers booked Sat 25th May, 7am. Fibre lead time 10-12 wks!
  faithful: |
    The plan is to grow headcount from 42 to 58 by the end of the third quarter [1].
    The first hires will be two staff engineers, in the $145K–$170K band [1].
    Last year you spent $96,400 on agency fees [1].
    Agencies cost you almost $100,000 [1].
    Starting February 1, referrals earn a $3k bonus [1].
    Hiring currently takes 41 days, against a 30-day target [1].
    Only 68% of offers are accepted [1].
    In Celeste's words, "we lose people between the onsite and the offer" [1].
    The plan was last updated on December 3, 2029 [1].
    This is from your 2030 hiring plan [1].
    Your fourth-floor lease ends on May 31 [2].
    The new office is 620 m² at €27 per square metre [2].
    It's a five-year lease with a break clause after three years [2].
    There's room for 64 desks and six meeting rooms [2].
    Pike's fit-out quote (€184,500) is lower than Arden's (€210,000) [2].
    The movers come at 7:00 a.m. on Saturday, May 25 [2].
    Order fibre early: the lead time is 10 to 12 weeks [2].
    With 64 desks [2], the new office fits the planned 58 people [1].
    - **Arden:** 210k [2]\n- **Pike:** 184.5k [2]
    The notes don't say which contractor you picked [2].
  changed: |
    You plan to reach 85 people [1].
    Agency fees were $69,400 [1].
    The bonus starts on 1 March [1].
    Time to hire is 14 days [1].
    Celeste said "we lose people before the onsite" [1].
    The lease ends on 30 May [2].
    It has 46 desks [2].
    Pike quoted 148.5k [2].
    The movers come at 9am [2].
  invented: |
    The board approved it [3].
- passages:
  - path: pets/Biscuit.md
    about: "born: 2021-02-14\nbreed: beagle"
    text: |
      Vet 9/10/29: 14.2kg, should be 12.5. Cut food to 160g/day, split in 2. Apoquel 5.4mg am + pm for 14d then once daily.
      Booster due Jan. Chip 985112004417732. Insurance 38.20/mo, excess 99. Vet: "he is not big boned, he is fat".
  - path: daily/2029-10-11.md
    text: |
      Up at 6.15. Wrote 1100 words before work, draft now 52k of 80k. Call w/ Dad 45 min, his op is on the 23rd.
      Spent 64.99 on boots (were 110). Bed 23:30. Mood 7/10.
  faithful: |
    Biscuit is a beagle, born on February 14, 2021 [1].
    At the vet on 9 October he weighed 14.2 kg; his target is 12.5 kg [1].
    Feed him 160 grams a day, split into two meals [1].
    He takes 5.4 mg of Apoquel twice a day for 14 days, then once daily [1].
    The higher dose lasts two weeks [1].
    His booster is due in January [1].
    His microchip number is 985112004417732 [1].
    Insurance costs £38.20 a month, with a £99 excess [1].
    The vet's verdict: "he is not big boned, he is fat" [1].
    He's a bit over 14 kilos [1].
    On Thursday, October 11, you got up at 6:15 [2].
    You wrote 1,100 words before work [2].
    The draft stands at 52,000 of a planned 80,000 words [2].
    You spoke to your dad for 45 minutes [2].
    His operation is on October 23 [2].
    You bought boots for $64.99, down from $110 [2].
    The boots were about $65 [2].
    You went to bed at 11:30 PM [2].
    You rated your mood 7 out of 10 [2].
    Highlights from 11 Oct [2]:\n\n* 1,100 words written\n* a 45-minute call with Dad
  changed: |
    He weighed 12.4 kg [1].
    Feed him 260 g a day [1].
    The dose is 4.5 mg [1].
    The booster is due in June [1].
    The vet said "he is just big boned" [1].
    You wrote 1,500 words [2].
    The operation is on the 28th [2].
    The boots cost $46.99 [2].
    You went to bed at 10:30 pm [2].
  invented: |
    See [[Vet bills]] for the total.
- passages:
  - path: ml/experiments/run-0417.md
    about: "date: 2029-06-20"
    text: |
      Fine-tuned the 7B model for 3 epochs on 48k examples, lr 2e-5, batch 128, 8xA100, 5.5h. Val loss 0.912 (baseline
      1.047). Exact match 71.3 vs 66.8. Diverged at step 1400 with lr 1e-4. Context 4096. Cost about $180.
      Next: try LoRA r=16. Yusuf thinks the gain is "mostly formatting".
  - path: security/Pentest 2029.docx
    anchor: security/Pentest 2029.docx#summary
    text: |
      Testing ran from 4 to 15 March 2029 and covered 37 endpoints. We found 1 critical, 3 high and 12 medium issues.
      The critical issue (CVE-2028-41177, CVSS 9.8) affects OpenSSL 3.2.1. Sessions do not expire for 90 days; we recommend
      12 hours. TLS 1.0 is still enabled. A retest is included if requested within sixty days.
  faithful: |
    Run 0417 fine-tuned the 7B model for three epochs on 48,000 examples [1].
    It's a 7-billion-parameter model [1].
    You used a learning rate of 2e-5 and a batch size of 128 [1].
    Training took five and a half hours on 8 A100s [1].
    Validation loss dropped from 1.047 to 0.912 [1].
    Exact match improved from 66.8% to 71.3% [1].
    With a learning rate of 1e-4, training diverged at step 1,400 [1].
    The context length was 4,096 tokens [1].
    The run cost roughly $180 [1].
    Next you plan to try LoRA with rank 16, though Yusuf suspects the gain is "mostly formatting" [1].
    The penetration test took place March 4–15, 2029 [2].
    It covered 37 endpoints [2].
    The testers found one critical, three high and twelve medium-severity issues [2].
    The critical finding is CVE-2028-41177, with a CVSS score of 9.8 [2].
    It affects OpenSSL 3.2.1 [2].
    Sessions last 90 days, whereas the report recommends 12 hours [2].
    Sessions stay valid for about three months [2].
    You should disable TLS 1.0 [2].
    A retest is free if you ask within 60 days [2].
    | Severity | Count |\n|---|---|\n| Critical | 1 [2] |\n| High | 3 [2] |\n| Medium | 12 [2] |
  changed: |
    It trained for 5 epochs [1].
    The learning rate was 3e-5 [1].
    Validation loss was 0.921 [1].
    Exact match reached 73.1 [1].
    Yusuf called the gain "mostly noise" [1].
    Testing ended on 25 March [2].
    It covered 73 endpoints [2].
    The issue is CVE-2028-41717 [2].
    The retest window is thirty days [2].
  invented: |
    Run 0418 is written up in ml/experiments/run-0418.md.
- passages:
  - path: books/The Long Thaw.md
    about: "author: Ilse Varga\nrating: 4.5\nfinished: 2029-08-02\npages: 384"
    text: |
      Argues that 3/4 of the change happened in two decades, 1890-1910. Ch. 7 is the best. Glaciers lost 1.2 km.
      > We measured everything except what we were losing.
      Lent to Hugo 15 Aug.
  - path: club/AGM minutes.md
    text: |
      Held 19:30, Wednesday 12 September 2029. 34 members present (quorum 25). Subs rise from £45 to £52 (juniors £20).
      Carried 27-5, 2 abstentions. Reserves stand at £11,204.17. The roof appeal has raised 60% of its £30,000 goal.
      The chair noted that "the clubhouse will not survive another winter like the last". Meeting closed 21:05.
  faithful: |
    You finished *The Long Thaw* by Ilse Varga on August 2, 2029 [1].
    You gave it 4.5 stars [1].
    It's 384 pages long [1].
    Varga argues that three-quarters of the change happened between 1890 and 1910 [1].
    In her view, 75% of it took place within two decades [1].
    Your favourite was chapter seven [1].
    The glaciers retreated by 1.2 kilometres [1].
    You highlighted: “We measured everything except what we were losing.” [1]
    Hugo has had your copy since August 15 [1].
    You read it in the summer of 2029 [1].
    The AGM was held on Wednesday, 12 September at 7:30 pm [2].
    Thirty-four members attended, above the quorum of 25 [2].
    Subscriptions go up from £45 to £52, with juniors paying £20 [2].
    The motion passed by 27 votes to 5, with two abstentions [2].
    The club has £11,204.17 in reserve [2].
    Reserves are around £11,200 [2].
    The roof appeal is 60% of the way to its £30k goal [2].
    The chair warned that the clubhouse "will not survive another winter" [2].
    The meeting ended at 9:05 PM [2].
    **Outcome:** subs rise to £52 (27–5). [2]
  changed: |
    You finished it on August 12 [1].
    It is 348 pages long [1].
    The change came between 1880 and 1910 [1].
    You highlighted "We measured everything we were losing" [1].
    The AGM was on Tuesday [2].
    43 members came [2].
    Subs rise to £55 [2].
    Reserves are £11,402.17 [2].
    The appeal has reached 80% [2].
  invented: |
    The treasurer's report agrees [6].
- passages:
  - path: shop/Suppliers.md
    text: |
      | Supplier | MOQ | Unit (USD) | Lead (days) | Defects |
      |---|---|---|---|---|
      | Hanbit | 500 | 3.85 | 28 | 0.8% |
      | Orsolo | 2000 | 2.90 | 45 | 2.1% |
      | Tamsin | 250 | 4.60 | 14 | 0.3% |
      Orsolo shuts 10-24 Feb. Hanbit gives 2% off if paid in 10 days. Duty 6.5%.
  - path: shop/Black Friday.md
    about: "date: 2029-11-26"
    text: |
      1,407 orders, rev 58,930 (LY 41k). AOV 41.88. Conv 3.9%. Site down 20:10-20:25. Ads 7.2k spend, ROAS 4.1x.
      Sold out of the blue mug by 11am. Email open rate 44%. Note to self: "order twice what feels sensible".
  faithful: |
    You have three suppliers on file [1].
    Orsolo is the cheapest at $2.90 per unit, but needs a minimum order of 2,000 [1].
    Tamsin is the fastest, with a 14-day lead time [1].
    Tamsin delivers in two weeks [1].
    Hanbit sits in between: $3.85 a unit, 500 minimum, 28 days [1].
    Defect rates range from 0.3% (Tamsin) to 2.1% (Orsolo) [1].
    Orsolo is closed from February 10 through February 24 [1].
    Hanbit offers a 2% discount for payment within ten days [1].
    Remember to add 6.5% duty [1].
    Two of the three have defect rates under 1% [1].
    Black Friday brought in 1,407 orders and $58,930 in revenue [2].
    Revenue was nearly $59K, up from $41K last year [2].
    The average order was $41.88 [2].
    Conversion was 3.9 percent [2].
    The site was down from 8:10 to 8:25 PM [2].
    You spent $7,200 on ads, for a 4.1× return [2].
    The blue mug sold out by 11:00 [2].
    44% of emails were opened [2].
    Your takeaway was to "order twice what feels sensible" [2].
    To restock the mug [2], Tamsin's 250-unit minimum is the lowest [1].
  changed: |
    Orsolo charges $2.09 [1].
    Hanbit's minimum is 600 [1].
    Tamsin takes 21 days [1].
    Orsolo shuts 10-28 Feb [1].
    There were 1,704 orders [2].
    Revenue was $85,930 [2].
    The site went down at 21:10 [2].
    You spent $2,700 on ads [2].
    You wrote "order half what feels sensible" [2].
  invented: |
    The "Christmas plan" note has next steps.
- passages:
  - path: pages/Kitchen renovation.md
    text: |
      - budget:: 18000
      - DONE electrician, 1st fix [[Mar 3rd, 2030]]
      - TODO order worktop, 3.2m x 620mm oak, 40mm thick
        DEADLINE: <2030-03-18 Mon>
      - units arrive w/c 25 March, 14 cabinets, 6,340 paid
      - Pavel says 3 weeks "if nothing is hiding behind that wall", 240 a day
  - path: admin/Visa.md
    text: |
      Permit expires 30.06.2030. Renew no earlier than 3 months before. Fee 113 EUR. Need: last 6 payslips, 2 photos
      (35x45mm), B1 certificate. Appointment 14.04. at 08:40, room 2.17, ticket A-2291. Processing 6 to 8 weeks.
  faithful: |
    Your kitchen budget is 18,000 [1].
    The electrician completed the first fix on March 3, 2030 [1].
    You still need to order the oak worktop by Monday, March 18 [1].
    It should be 3.2 m long, 620 mm deep and 40 mm thick [1].
    The 14 cabinets arrive in the week of March 25 [1].
    You've already paid £6,340 for the units [1].
    Pavel estimates three weeks, "if nothing is hiding behind that wall" [1].
    His rate is £240 per day [1].
    There's one open task [1].
    The budget is £18k, of which £6,340 is spent [1].
    Your permit expires on June 30, 2030 [2].
    You can apply up to three months in advance [2].
    The fee is €113 [2].
    Bring your last six payslips, two 35 × 45 mm photos and your B1 certificate [2].
    Your appointment is on April 14 at 8:40 am [2].
    Go to room 2.17 with ticket A-2291 [2].
    Processing takes 6–8 weeks [2].
    Allow up to eight weeks for a decision [2].
    The permit runs out in mid-2030 [2].
    You'll need [2]:\n\n1. 6 payslips\n2. 2 photos\n3. a B1 certificate
  changed: |
    The budget is 15,000 [1].
    The worktop is due by March 28 [1].
    There are 16 cabinets [1].
    Pavel says five weeks [1].
    Pavel charges 420 a day [1].
    It expires on 30 July 2030 [2].
    The fee is €131 [2].
    The appointment is at 9:40 [2].
    You need a B2 certificate [2].
  invented: |
    Your passport is valid too [2][4].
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
  calculated: |
    That leaves £189,000 of the budget [1][2].
    17 stories are still to do [2].
    Latency is 340 ms over the target [2].
    The go/no-go slipped by four days [2].
    You've spent 41% of the budget [1][2].
    The team is 5 people in total [1].
  miscalculated: |
    That leaves £179,000 of the budget [1][2].
    Latency is 240 ms over the target [2].
    The go/no-go slipped by 6 days [2].
    You've spent 49% of the budget [1][2].
  swapped: |
    Phase 1 is due on 22 April [1][2].
    The p95 target is 640 ms [2].
    Search p95 is 300 ms [2].
    The contingency is 50% [1].
    There are 23 open bugs [2].
    The vendor's API limit is 500 requests a minute [2].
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
  calculated: |
    Your profit was £41,233 after expenses [2].
    You paid £6,300 on account in total [2].
    That is 840 ml in total [1].
    Nursery comes to £222 for the three days [1].
  miscalculated: |
    Your profit was £42,133 after expenses [2].
    You paid £6,500 on account in total [2].
    That is 860 ml in total [1].
  swapped: |
    Your expenses were £4,800 [2].
    Pension contributions came to £6,082 [2].
    Freelance income was £6,082 [2].
    The accountant's fee is £3,150 [2].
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
  calculated: |
    The other 4 nurses have given up paper [2].
    So 73% of the nurses use paper [2].
    The window lasts 2 hours [1].
  miscalculated: |
    So 83% of the nurses use paper [2].
    The window lasts 3 hours [1].
  swapped: |
    Certificates last 30 days [1].
    They renew at 90 days [1].
    The keys are RSA 2222 [1].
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
  calculated: |
    Brightside costs £5,500 more [1].
    Sunhaus is £5,500 cheaper and has 2 fewer panels [1].
    The next game is 14 days later [2].
  miscalculated: |
    Brightside costs £4,500 more [1].
    Sunhaus is £6,500 cheaper [1].
  swapped: |
    Sunhaus quoted £11,900 [1].
    Brightside would fit 10 panels [1].
    Export pays 27.4p [1].
    The vault door is DC 8 [2].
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
  calculated: |
    Subscribers grew by 1,844 over the quarter [1].
    There were 2,271 clicks in total [1].
    Subscribers are up 22% since January [1].
    You need 26 more participants [2].
    The open rate rose by 3.7 points in March [1].
  miscalculated: |
    Subscribers grew by 1,944 over the quarter [1].
    There were 2,371 clicks in total [1].
    You need 36 more participants [2].
    Subscribers are up 32% since January [1].
  swapped: |
    February's open rate was 46.2% [1].
    January had 702 clicks [1].
    You had 9,037 subscribers in March [1].
    The full draft is due on 1 March [2].
    You submit on December 15 [2].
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
  calculated: |
    You walked 33 km in total [1].
    The fees come to $102,000 a year [2].
    The first day was 5 km longer [1].
    Over the term, that is $204,000 in total before increases [2].
  miscalculated: |
    You walked 35 km in total [1].
    The fees come to $96,000 a year [2].
    The first day was 6 km longer [1].
  swapped: |
    You reached the summit at 15:21 [1].
    Uptime is 4% [2].
    Fees rise 5% a year [2].
    You caught the 14:20 from Corrour [1].
- passages:
  - path: wedding/Venues.md
    about: "updated: 2031-01-19"
    text: |
      Mill Barn holds 110, £6,800 for the day, corkage £12 a bottle, music off at 23:30. The Orangery holds 140 but is
      £9,250 and only free on 13 Sept. Guest list is at 96 (14 kids). Caterer wants £68 a head, 25% up front by 1 March.
      Mum: "nobody remembers the chairs".
  - path: car/Golf.md
    text: |
      - Bought 2027-08-21 for 13,400 with 41,200 miles on it
      - MOT due 18 Aug, insurance renews 2 Sept (£512 last year)
      - Cambelt changed at 62,000, cost £480
      - Now on 70,350. Tyres 205/55 R16, 36 psi front, 33 rear
  faithful: |
    Mill Barn takes up to 110 guests and costs £6,800 [1].
    Corkage there is £12 per bottle, and the music has to stop at 11:30 pm [1].
    The Orangery is larger, with room for 140 [1].
    It costs £9,250 and is available only on September 13 [1].
    You have 96 guests so far, 14 of them children [1].
    Catering is £68 per person [1].
    The caterer needs a 25% deposit by March 1 [1].
    Both venues can hold your 96 guests [1].
    As your mum put it, "nobody remembers the chairs" [1].
    The cheaper venue is just under £7,000 [1].
    You bought the Golf in August 2027 for £13,400 [2].
    It had 41,200 miles on the clock when you bought it [2].
    The MOT is due on August 18 [2].
    Your insurance comes up for renewal on 2 September [2].
    Last year's premium was £512 [2].
    The cambelt was replaced at 62,000 miles, for £480 [2].
    The car has now done over 70,000 miles [2].
    Inflate the front tyres to 36 psi and the rear ones to 33 psi [2].
    The rear tyres take 33 psi [2].
    The tyre size is 205/55 R16 [2].
  calculated: |
    The Orangery costs £2,450 more than Mill Barn [1].
    Catering would come to £6,528 in total [1].
    That leaves 82 adults [1].
    You have driven 29,150 miles since buying it [2].
    The Orangery holds 30 more people [1].
  changed: |
    Mill Barn is £8,600 [1].
    The music stops at 10:30 pm [1].
    The deposit is 20% [1].
    Your mum said "nobody remembers the cake" [1].
    You paid £14,300 [2].
    The MOT is due on 28 August [2].
    The cambelt cost £840 [2].
    The car is on 73,050 miles [2].
  miscalculated: |
    The Orangery costs £2,550 more than Mill Barn [1].
    Catering would come to £6,258 in total [1].
    The Orangery holds 40 more people [1].
  swapped: |
    The Orangery holds 110 [1].
    Mill Barn costs £9,250 [1].
    Corkage is £68 [1].
    The insurance renews on 18 August [2].
    The cambelt cost £512 [2].
  invented: |
    A third venue is in [[Castle quote]].
- passages:
  - path: eng/Load test.md
    about: "date: 2031-03-04"
    text: |
      | Build | p50 | p99 | Errors | RAM |
      |---|---|---|---|---|
      | baseline | 42 ms | 310 ms | 0.8% | 1.9 GB |
      | pooled | 28 ms | 145 ms | 0.1% | 2.4 GB |
      Ran 20 min at 1,500 rps on 3 nodes. Pool size 32. Falls over near 2,200 rps. Ship pooled in 4.7.0, freeze is 11 March.
  - path: eng/Oncall handoff.md
    text: |
      Quiet week: 7 pages, 5 of them the disk alert on db-3 (87% full, grows 2% a day). One real incident Thursday
      02:10-02:55, INC-4471, 312 orders delayed. Yusuf takes over Monday 10am. "Do not restart the queue, drain it."
  faithful: |
    Pooling cut the median latency from 42 ms to 28 ms [1].
    The p99 dropped to 145 ms with pooling [1].
    On the baseline, p99 was 310 ms [1].
    The error rate fell from 0.8% to 0.1% [1].
    The pooled build uses more memory, at 2.4 GB [1].
    The test ran for twenty minutes at 1,500 requests per second [1].
    It used three nodes and a pool of 32 connections [1].
    The service fails at around 2,200 rps [1].
    Pooling ships in version 4.7.0 [1].
    The code freeze is on March 11 [1].
    You ran the test on 4 March 2031 [1].
    There were seven pages last week [2].
    Five of the seven came from the disk alert on db-3 [2].
    That disk is 87% full [2].
    The disk is growing by 2% daily [2].
    The only real incident was INC-4471, on Thursday [2].
    It began at 2:10 am and ended at 2:55 am [2].
    The incident delayed 312 orders [2].
    Yusuf is on call from Monday at 10:00 [2].
    The handoff warns: "Do not restart the queue, drain it." [2]
  calculated: |
    Pooling made p99 165 ms faster [1].
    It needs 0.5 GB more memory [1].
    The incident lasted 45 minutes [2].
    The median is down 33% [1].
    The other 2 pages were not about the disk [2].
  changed: |
    The pooled p99 is 154 ms [1].
    It ran at 1,200 rps [1].
    The pool size is 64 [1].
    It ships in 4.8.0 [1].
    The disk is 78% full [2].
    The incident was INC-4417 [2].
    321 orders were delayed [2].
    The note says "always restart the queue" [2].
  miscalculated: |
    Pooling made p99 175 ms faster [1].
    The incident lasted 55 minutes [2].
    It needs 0.7 GB more memory [1].
  swapped: |
    The pooled p99 is 310 ms [1].
    The baseline uses 2.4 GB [1].
    It falls over at 1,500 rps [1].
    The baseline's p50 is 28 ms [1].
    The disk grows 87% a day [2].
  invented: |
    The second run was better still [4].
- passages:
  - path: health/Marathon plan.md
    text: |
      Race is 27 April, wave 3 starts 10:20. Goal 3:45, PB 3:58:12 (Leeds 2029). Long runs: 26k on 9 Mar, 29k on 23 Mar,
      32k on 6 Apr. Easy pace 6:05/km. Gel every 35 min. Shoes have 540km on them, replace at 700. Physio £55, "load it, don't rest it".
  - path: work/1-1 Priyanka 2031-02-06.md
    text: |
      Base goes from 78k to 84k on 1 April, bonus stays 10%. 27 days leave, 9 carried over, must use by 30 June.
      Wants me to mentor 2 juniors. Conference budget 1,800. Promo packet due 15 May, panel meets in July.
  faithful: |
    Your marathon is on April 27 [1].
    You start at 10:20 am, in the third wave [1].
    You are aiming for 3:45 [1].
    Your personal best is 3:58:12, set in Leeds in 2029 [1].
    The longest training run is 32 km, on 6 April [1].
    On March 9 you run 26 km [1].
    There are three long runs in the plan [1].
    Easy runs should be at 6:05 per kilometre [1].
    Take a gel every 35 minutes [1].
    Your shoes have done 540 km and should be replaced at 700 km [1].
    A physio session costs £55 [1].
    The physio's advice was to "load it, don't rest it" [1].
    Your base salary rises to 84,000 on April 1 [2].
    You currently earn 78K [2].
    The bonus is unchanged at 10 percent [2].
    You get 27 days of leave, plus nine carried over [2].
    The carried-over days expire at the end of June [2].
    Priyanka would like you to mentor two junior colleagues [2].
    You have 1,800 to spend on conferences [2].
    Submit your promotion packet by May 15, ahead of the July panel [2].
  calculated: |
    The shoes have 160 km left in them [1].
    The long runs add up to 87 km [1].
    That is a raise of 6,000 [2].
    You have 36 days of leave in total [2].
    Your base goes up by 7.7% [2].
  changed: |
    The race is on 17 April [1].
    Your best is 3:48:12 [1].
    Take a gel every 45 minutes [1].
    The physio costs £65 [1].
    Your base goes to 88k [2].
    The bonus is 15% [2].
    The packet is due on 25 May [2].
    The conference budget is 2,800 [2].
  miscalculated: |
    The shoes have 260 km left in them [1].
    You have 38 days of leave in total [2].
    Your base goes up by 9% [2].
  swapped: |
    The race is on 6 April [1].
    Replace the shoes at 540 km [1].
    The promo packet is due on 30 June [2].
    You carried over 27 days [2].
    Your base changes on 15 May [2].
  invented: |
    Your splits are in health/splits.md.
- passages:
  - path: shop/Q3 review.md
    about: "date: 2031-10-08"
    text: |
      Sales were €48,200, up from €39,500 in Q2. Online brought €17,900 and the market stall €30,300. We sold 2,860 loaves
      and 410 cakes. Flour went to €0.92 a kilo. Rent is €1,450 a month until the lease ends on 2033-06-30. Waste is 6%,
      and the aim is 4%. We open 7-2, Wednesday to Sunday.
  - path: reading/Sleep study.md
    text: |
      RCT, n=214, 8 weeks. CBT-I group fell asleep 19 min sooner, controls 6 min. Dropout 12% vs 21%. Effect held at
      6-month follow-up (p<0.01). Mean age 47. Authors: "gains were largest in the worst sleepers". Published Nov 2028.
  faithful: |
    Third-quarter sales came to €48,200 [1].
    In Q2 you sold €39,500 [1].
    The stall is your main channel, at €30,300 [1].
    Online sales were €17,900 [1].
    Sales were nearly €50,000 [1].
    You sold 2,860 loaves [1].
    Cakes accounted for 410 sales [1].
    Flour now costs 92 cents a kilo [1].
    The rent is €1,450 monthly [1].
    Your lease runs until June 2033 [1].
    Waste stands at 6%, above the 4% goal [1].
    You want to get waste down to 4% [1].
    The shop is open from 7 am to 2 pm, Wednesday through Sunday [1].
    The trial had 214 participants and ran for eight weeks [2].
    People given CBT-I fell asleep 19 minutes faster [2].
    The control group improved by only six minutes [2].
    Dropout was 12% with CBT-I and 21% among controls [2].
    The benefit was still there after six months [2].
    Participants were 47 years old on average [2].
    The authors note that "gains were largest in the worst sleepers" [2].
  calculated: |
    Sales rose by €8,700 [1].
    Rent is €17,400 a year [1].
    Online is 37% of sales [1].
    CBT-I beat the control by 13 minutes [2].
    Waste is 2 points above the goal [1].
  changed: |
    Sales were €42,800 [1].
    You sold 2,680 loaves [1].
    The rent is €1,540 [1].
    The lease ends in June 2032 [1].
    There were 241 participants [2].
    The trial ran for 12 weeks [2].
    It was published in March 2028 [2].
    They wrote that "gains were smallest in the worst sleepers" [2].
  miscalculated: |
    Sales rose by €9,700 [1].
    Rent is €16,400 a year [1].
    Online is 47% of sales [1].
  swapped: |
    Online brought in €30,300 [1].
    You sold 410 loaves [1].
    The aim for waste is 6% [1].
    Controls fell asleep 19 minutes sooner [2].
    The market stall took €17,900 [1].
  invented: |
    A later trial disagreed [2][5].
- passages:
  - path: family/Dad meds.md
    about: "updated: 2031-05-12"
    text: |
      - Ramipril 5mg mornings
      - Metformin 500mg twice a day, with food
      - Atorvastatin 20mg at night
      Cardiology 3 June 14:15, St Luke's, floor 2. Eye test 24 June. GP said to ring if BP is over 160. Carer comes Mon + Fri, £24/hr.
  - path: travel/Japan.md
    text: |
      Out 12 Oct, back 26 Oct, flights £1,640 for two. Tokyo 5 nights, Kyoto 4, Kanazawa 2, Osaka 3. Rail pass 50,000 yen each.
      Ryokan check-in by 17:00, dinner 18:30 sharp. Bags max 23kg. Budget £150 a day. Ghibli tickets go on sale 10 Sept, 2am our time.
  faithful: |
    Your dad takes 5 mg of ramipril in the morning [1].
    He has 500 mg of metformin twice daily, with meals [1].
    At bedtime he takes atorvastatin, 20 mg [1].
    He is on three medicines [1].
    His cardiology appointment is on June 3 at 2:15 pm [1].
    It is on the second floor of St Luke's [1].
    The eye test follows on June 24 [1].
    Call the GP if his blood pressure goes above 160 [1].
    The carer visits on Mondays and Fridays [1].
    Care costs £24 an hour [1].
    You fly out on October 12 and return on October 26 [2].
    The trip lasts two weeks [2].
    Flights cost £1,640 for the two of you [2].
    You have five nights in Tokyo and four in Kyoto [2].
    The last stop is Osaka, for 3 nights [2].
    Each rail pass is ¥50,000 [2].
    Check in at the ryokan by 5 pm, as dinner is at 6:30 [2].
    The luggage limit is 23 kg [2].
    Your daily budget is £150 [2].
    Ghibli tickets are released on September 10 at 2 am [2].
  calculated: |
    That is 1,000 mg of metformin a day in total [1].
    The eye test is 21 days later [1].
    The flights were £820 each [2].
    You have 14 nights altogether [2].
    Two passes come to 100,000 yen [2].
  changed: |
    He takes 10 mg of ramipril [1].
    Cardiology is at 15:14 [1].
    The carer costs £42 an hour [1].
    The carer comes on Wednesdays [1].
    You return on 28 October [2].
    The flights were £1,460 [2].
    Dinner is at 19:30 [2].
    Bags can weigh 32 kg [2].
  miscalculated: |
    The eye test is 14 days later [1].
    The flights were £840 each [2].
    You have 16 nights altogether [2].
  swapped: |
    He takes 20 mg of ramipril [1].
    The atorvastatin dose is 5 mg [1].
    The eye test is on 3 June [1].
    Dinner is at 17:00 [2].
    You have 5 nights in Kyoto [2].
  invented: |
    The hotel list is in the note titled "Japan hotels".
- passages:
  - path: school/PTA 2031-09-17.md
    text: |
      11 present. Summer fair raised $4,385 (raffle 1,210, food 1,975, stalls 1,200). Balance $9,040. Approved $2,500 for
      library books, 8 for, 3 against. Playground quote is $18k, too much for now. Next meeting Oct 15, 7pm, room 12.
  - path: garden/Bees.md
    text: |
      Hive A: queen marked 2030, 7 frames of brood, 18 kg honey. Hive B: swarmed 22 May, 4 frames, 6 kg. Mite drop 9 a day
      in A, treat if over 10. Feed 2:1 syrup from mid September. Jars are 340g, sell at £7.50. Inspector visit 2 Aug: "textbook".
  faithful: |
    Eleven people attended the September 17 meeting [1].
    The summer fair brought in $4,385 [1].
    Food was the biggest earner, at $1,975 [1].
    The raffle made $1,210 [1].
    The PTA has $9,040 in the bank [1].
    It approved $2,500 for books for the library [1].
    The vote was 8 to 3 [1].
    At $18,000, the playground is out of reach for now [1].
    The next meeting is on October 15 at 7:00 PM, in Room 12 [1].
    The fair raised more than $4,000 [1].
    You keep two hives [2].
    Hive A has seven frames of brood and gave 18 kg of honey [2].
    Its queen was marked in 2030 [2].
    Hive B swarmed on May 22 [2].
    After swarming it yielded just 6 kg [2].
    The mite drop in hive A is 9 per day, just below the threshold of 10 [2].
    Start feeding 2:1 syrup in mid-September [2].
    A 340 g jar sells for £7.50 [2].
    The inspector came on 2 August and called it "textbook" [2].
    **Harvest** [2]:\n- Hive A: 18 kg\n- Hive B: 6 kg
  calculated: |
    After the books, $6,540 is left [1].
    You are $8,960 short of the playground [1].
    The hives gave 24 kg together [2].
    Hive A gave 12 kg more [2].
    The raffle was 28% of the takings [1].
  changed: |
    The fair raised $4,835 [1].
    The balance is $9,400 [1].
    The playground would cost $15,000 [1].
    The next meeting is on October 5 [1].
    Hive A gave 28 kg [2].
    Hive B swarmed on 12 May [2].
    Jars sell at £5.70 [2].
    The inspector called it "exemplary" [2].
  miscalculated: |
    After the books, $7,540 is left [1].
    The hives gave 26 kg together [2].
    Hive A gave 14 kg more [2].
  swapped: |
    The raffle raised $1,975 [1].
    The balance is $4,385 [1].
    The library books cost $18,000 [1].
    Hive B gave 18 kg [2].
    The inspector visited on 22 May [2].
  invented: |
    The minutes are in school/minutes-september.pdf.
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
