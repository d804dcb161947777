# Model-written and model-labelled, once the check was tuned; it was not tuned on these.
# The format is that of tuning.yaml.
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
