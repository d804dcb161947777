# Model-written and model-labelled. The check was tuned on these.
# Each group has passages, numbered from 1, and replies, one a line, with \n for a line break:
#   faithful: must not be flagged    changed: alters a quote, figure or date    invented: cites what does not exist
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
