# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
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
