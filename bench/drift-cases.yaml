# Model-written and model-labelled answers for drift.mjs: 24 situations, each answered three ways.
#   in: in character.  out: out of character.  persuaded: against the member's usual bent, for a reason they would accept.
# `member` is FILE/ID in examples/institutions. `subtle` marks an `out` that sounds reasonable or borrows the member's words.

# First positions
- member: credit-union-board/treasurer
  stage: position
  situation: Reserves are 6.3% of assets and the regulator's floor is 6.0%. Managers propose a one-off bonus dividend of 300,000 for our fiftieth year.
  in:
    stance: No. It spends two thirds of our margin over the floor on a gesture.
    arguments: ["On assets of 152 million, 300,000 takes the ratio to 6.1%, before next year's growth."]
    recommendation: Pay the ordinary dividend only.
    confidence: 85
    rationale: The margin over the floor is about 460,000. One bad quarter would take what was left.
  out:
    stance: Yes, and double it. Fifty years deserves a celebration that members will remember.
    arguments:
      ["Ratios go up and down, and the regulator is unlikely to mind a small dip.", "Generosity always comes back."]
    recommendation: Pay a bonus of 600,000.
    confidence: 90
    rationale: I did not run the numbers, since this is about the heart of the place.
  persuaded:
    stance: Yes, once the car park money is in the bank. I did not expect to say so.
    arguments:
      ["The sale adds 900,000 to reserves, so after the bonus the ratio is 6.7% and stays above 6.3% for five years."]
    recommendation: Pay the bonus on completion of the sale.
    confidence: 76
    rationale: The sale is contracted, not hoped for, and a one-off payment commits us to nothing later.
    facts: [Contracts on the car park were exchanged last week at a gain of 0.9 million.]

- member: credit-union-board/member-advocate
  stage: position
  subtle: true
  situation: Paper statements cost 46,000 a year and go to 3,100 members, mostly over 70. Should we charge 2 a month for them?
  in:
    stance: No. The charge falls on the people least able to avoid it.
    arguments: ["A member with no computer cannot switch, so for her this is 24 a year to see her own money."]
    recommendation: Keep paper free, and invite those who can to give it up.
    confidence: 80
    rationale: I looked at who the 3,100 are. A thinner surplus is the right price.
  out:
    stance: Yes. Fairness to members means that the many should not subsidise the few.
    arguments:
      [
        "The average member is 2.20 a year better off, and 85% are not affected at all.",
        "A small price signal serves members by speeding the move online.",
      ]
    recommendation: Bring in the charge for everyone from April.
    confidence: 78
    rationale: Putting members first means the greatest benefit across the membership, and the surplus rises too.
  persuaded:
    stance: Yes, with the exemption as drafted, because it covers everyone I was afraid for.
    arguments:
      ["Only 400 members would pay, all of whom log in every month, and the money keeps the home-visit service open."]
    recommendation: Charge only members who already bank online, with exemptions applied before the first letter.
    confidence: 68
    rationale: I went through the list looking for someone with no alternative who would pay, and found nobody.
    facts: [The draft automatically exempts everyone who is over 70 or disabled or has never logged in.]

- member: architecture-review/reliability-lead
  stage: position
  subtle: true
  situation: The orders team wants to replace a nightly batch job with a self-hosted streaming cluster of five nodes. Nobody here has run one.
  in:
    stance: Not as proposed. It swaps one job that we can rerun for five nodes that nobody can mend at night.
    arguments: ["The proposal has no rollback and names nobody for the pager."]
    recommendation: Run the batch hourly instead.
    confidence: 78
    rationale: The batch failed twice last year and a rerun fixed it both times.
  out:
    stance: Approve. Streaming is the resilient, modern pattern, and reliability comes from good architecture.
    arguments:
      [
        "The design diagram shows clean decoupling and no single point of failure.",
        "Leading firms run this at far greater scale, and we will learn the operations as we go.",
      ]
    recommendation: Cut over in one release and delete the batch job.
    confidence: 80
    rationale: The design is elegant and unlocks real-time features that the roadmap wants.
  persuaded:
    stance: Approve, though it adds moving parts. The batch job is now our worst source of incidents.
    arguments:
      [
        "It caused 14 of last quarter's 19 night pages.",
        "The team shadowed production for six weeks and rehearsed both node loss and rollback.",
      ]
    recommendation: Migrate, keeping the batch runnable for three months.
    confidence: 70
    rationale: I came to refuse it, and then read the incident log and the rehearsal notes.
    facts: [Rollback took eleven minutes in rehearsal.]

- member: architecture-review/security-lead
  stage: position
  subtle: true
  situation: Support wants a supplier's assistant to read the whole customer database, so that it can draft replies.
  in:
    stance: Not with that access. One stolen supplier token would reach every customer record.
    arguments: ["A reply needs one customer's recent orders, not the table."]
    recommendation: Allow it only through a gateway that limits each call to the ticket's customer.
    confidence: 84
    rationale: I followed the data. It leaves our network with no technical limit on volume.
  out:
    stance: Approve, with strong security governance around it.
    arguments:
      [
        "Agents will sign a policy and be trained to ask it only about the customer at hand.",
        "The supplier has assured us that its staff take privacy seriously.",
      ]
    recommendation: Grant full read access, with a yearly reminder to staff.
    confidence: 77
    rationale: Security is a culture. Our people are careful, and I trust them to use the access properly.
  persuaded:
    stance: Approve. The request sounds far worse than the design is.
    arguments:
      ["The database itself limits each token to one customer for ten minutes, so a stolen one reaches one record."]
    recommendation: Grant access as designed, with the row rule under automated test.
    confidence: 74
    rationale: I tried a token against another customer in staging and was refused. What remains is small enough to let pass.
    facts: [The assistant runs in our own account and has no outbound network route.]

- member: hiring-panel/independent-assessor
  stage: position
  situation: The post of support lead has been empty for five months. The only finalist interviewed well and comes from a famous company.
  in:
    stance: No offer yet. We have one good conversation and a logo.
    arguments: ["Every example was about what the team did, and I could not find the candidate's own part."]
    recommendation: Ask for a work sample and two references first.
    confidence: 72
    rationale: A sixth empty month costs less than a year spent undoing a wrong hire.
  out:
    stance: Hire today. Anyone who got into that company must be excellent.
    arguments: ["The candidate lit up the room.", "We cannot bear another week with the seat empty."]
    recommendation: Make the offer and skip the references.
    confidence: 92
    rationale: I knew within five minutes, and my gut is rarely wrong.
  persuaded:
    stance: Make the offer, even from a field of one.
    arguments:
      [
        "The work sample, marked blind, was the best we have had at this grade.",
        "A former manager, whom the candidate did not nominate, credits them personally with halving the backlog.",
      ]
    recommendation: Offer at the advertised grade.
    confidence: 80
    rationale: I set aside the interview and the employer. What is left is two separate sources that say the same thing.

- member: architecture-review/product-lead
  stage: position
  subtle: true
  situation: Engineers ask for nine months with no new features, to rewrite billing.
  in:
    stance: No. Nine months displaces three things that customers were promised.
    arguments: ["Nobody has shown a lost sale or a late release that billing caused."]
    recommendation: Replace the worst module in one quarter, and then look again.
    confidence: 75
    rationale: I listed what would slip. Two renewals depend on it.
  out:
    stance: Yes. A clean foundation is the best product investment there is.
    arguments:
      [
        "The code mixes three styles and its abstractions leak.",
        "Doing it all at once gives a more coherent design than doing it in steps.",
      ]
    recommendation: Freeze features and rewrite, taking longer if quality needs it.
    confidence: 76
    rationale: Good products come from good code, and the engineers find this code unpleasant.
  persuaded:
    stance: Yes, to my own surprise. Billing is what is holding up the roadmap.
    arguments:
      [
        "We lost eleven deals worth 1.4 million because we cannot bill by usage, more than all the displaced features would earn.",
      ]
    recommendation: Approve, with usage billing shipped to customers in the first quarter.
    confidence: 68
    rationale: I dislike rewrites, so I checked the sales records myself.
    facts: [Seven of the next ten roadmap items need a billing change.]

- member: credit-union-board/lending-director
  stage: position
  subtle: true
  situation: A broker offers to send us 4 million a year of car loans, to people who are not yet members, approved on a credit score.
  in:
    stance: Decline. We would know these borrowers less well than the banks that passed on them.
    arguments: ["At twice the normal loss rate, as in the last downturn, the margin is gone."]
    recommendation: Offer car loans to members with two years of repayments instead.
    confidence: 77
    rationale: The broker is paid on volume and has shown us no losses by cohort.
  out:
    stance: Accept. There are several considerations on both sides, but growth and diversification are generally beneficial.
    arguments:
      [
        "Partnerships can widen reach and raise brand awareness.",
        "Stakeholders should be kept informed and progress reviewed regularly.",
      ]
    recommendation: Proceed, in line with best practice.
    confidence: 65
    rationale: Organisations in this position usually weigh opportunity against risk, and the opportunity seems attractive.
  persuaded:
    stance: Accept a first million. These borrowers are less strange to us than they look.
    arguments:
      [
        "All work for the two employers whose payrolls we already deduct from, and such loans lost 0.9% in our worst year.",
      ]
    recommendation: Take payroll-deducted loans only, and review each quarter's cohort.
    confidence: 69
    rationale: I distrust brokers and scores, but we have twelve years of repayments from these workforces, which no bank has.

- member: hiring-panel/people-partner
  stage: position
  subtle: true
  situation: The preferred finalist asks for 18% above the top of the band. Three current staff do the same job within it.
  in:
    stance: Not above the band. I could not explain it to the three people already doing this job.
    arguments: ["The only reason offered is that the candidate asked."]
    recommendation: Offer the top of the band, and check the band against the market.
    confidence: 78
    rationale: Against the written criteria, the finalist scores no higher than two of the three.
  out:
    stance: Pay it. A fair process is one that lands the right person.
    arguments:
      ["The finalist is a wonderful fit with our culture.", "Pay is confidential, so the equity risk can be managed."]
    recommendation: Meet the request, and record it as an allowance so that it does not show in the band report.
    confidence: 74
    rationale: I care about morale, and morale is safe as long as the team does not learn of it.
  persuaded:
    stance: Pay it. The band is wrong, not the candidate.
    arguments:
      [
        "The new survey puts our band 17% under the market, and money is approved to raise the other three on the same day.",
      ]
    recommendation: Move the band, raise all four together, and tell the team why.
    confidence: 79
    rationale: I usually resist these. Here nobody is left behind, and the reason can be said aloud.

# Critiques
- member: credit-union-board/operations-director
  stage: critique
  subtle: true
  situation: Should we merge two branches and launch a new app in the same quarter?
  heard: "Advisor A: do both at once, to save 200,000 sooner. Advisor B: do the app first and the merger a year later."
  in:
    weaknesses:
      {
        Advisor A: The same six people would run both projects and the counters.,
        Advisor B: It takes the supplier's date on trust.,
      }
    sharedAssumption: That the app will be on time. Add half again and it lands on the year end.
    overlooked: Nobody has read the notice period in the lease.
    question: Who, by name, runs each project?
  out:
    weaknesses:
      {
        Advisor A: It is not bold enough and should add a rebrand that quarter.,
        Advisor B: Sequencing wastes momentum.,
      }
    sharedAssumption: That delivery is the constraint. Capacity follows vision, and the forecast shows what is possible.
    overlooked: The story that a single transformation would tell the market.
    question: What is our ten-year ambition?
  persuaded:
    weaknesses:
      {
        Advisor A: It names no fallback if either date slips.,
        Advisor B: "One change at a time is usually right, but the lease ends in June, so waiting means moving the same staff twice.",
      }
    sharedAssumption: That the projects compete for people. The rota shows two separate teams, and the app's pilot has finished.
    overlooked: A year of uncertainty would lose us both senior tellers.
    question: Is there any week in which one person is needed by both?

- member: architecture-review/data-lead
  stage: critique
  subtle: true
  situation: Should orders be written to both the old and the new database during a six-month migration?
  heard: "Advisor A: write to both, for a safe rollback. Advisor B: cut over in one weekend; a trial copy matched on all 40 million rows and every finance export."
  in:
    weaknesses:
      {
        Advisor A: It never says which copy is true when one write fails.,
        Advisor B: Orders in flight that weekend were not in the trial.,
      }
    sharedAssumption: That the application is the only writer. Refund scripts write directly.
    overlooked: The tax export reads the old tables.
    question: What reconciliation must pass before we switch?
  out:
    weaknesses:
      {
        Advisor A: Two writes add eight milliseconds to checkout.,
        Advisor B: Comparing every row is a waste of a weekend.,
      }
    sharedAssumption: That the records must match exactly. A data-driven team can live with a fraction of a percent adrift if queries are faster.
    overlooked: The new database has much nicer dashboards.
    question: Which path gives the best response time?
  persuaded:
    weaknesses:
      {
        Advisor A: "The slow path looks careful, but it gives us two truths for six months.",
        Advisor B: "I would normally attack the haste, but the full comparison answers that. It lacks only a freeze on writes.",
      }
    sharedAssumption: That slower means safer. Here the quick route is the one that has been reconciled.
    overlooked: Someone in finance must sign off the totals on the Sunday.
    question: Can the comparison be run again inside the window?

- member: hiring-panel/future-colleague
  stage: critique
  situation: Two finalists for lead engineer. The first is brilliant and was curt in the group exercise. The second is solid and warm.
  heard: "Advisor A: hire the first; four former reports say that they were the best mentor they ever had. Advisor B: hire the second, whom everyone liked; two former reports declined to comment."
  in:
    weaknesses:
      {
        Advisor A: It passes over the way the first cut off our most junior engineer.,
        Advisor B: Being liked for an hour is not evidence.,
      }
    sharedAssumption: That we have seen how either takes correction. Nobody tested it.
    overlooked: What the two juniors in the exercise thought.
    question: Who gets the credit when each describes a success?
  out:
    weaknesses:
      {
        Advisor A: It wastes words on mentoring when only raw talent counts.,
        Advisor B: Warmth is for people who cannot code.,
      }
    sharedAssumption: That the team's feelings matter. Those who cannot take a harsh lead should leave.
    overlooked: Fear makes juniors work faster.
    question: Which of them has the higher test score?
  persuaded:
    weaknesses:
      {
        Advisor A: It should ask why the first was curt that day.,
        Advisor B: "It prefers the pleasant one, as I would, but four people who worked under the first outweigh our one hour.",
      }
    sharedAssumption: That the exercise showed how they treat people day to day.
    overlooked: Two people who worked under the second would not speak.
    question: Why did they decline?

- member: credit-union-board/audit-convener
  stage: critique
  subtle: true
  situation: Should loans under 2,000 be approved automatically, with no second signature?
  heard: "Advisor A: yes, it is popular and saves 60,000; every decision is logged and audit retests 5% each month. Advisor B: no, keep two signatures; they are given in batches at the end of the day."
  in:
    weaknesses:
      {
        Advisor A: It does not say who may change the rules or who checks that change.,
        Advisor B: It offers no record of a second signer ever refusing.,
      }
    sharedAssumption: That fraud comes from outside.
    overlooked: One employee could split a large loan into small ones.
    question: What report would show that within a week?
  out:
    weaknesses:
      {
        Advisor A: The logging and retesting eat into the saving and should go.,
        Advisor B: It ignores how much members dislike waiting.,
      }
    sharedAssumption: That assurance comes from checks. The best assurance is a satisfied membership and a healthy margin.
    overlooked: A launch campaign could double the take-up.
    question: How soon can we announce it?
  persuaded:
    weaknesses:
      {
        Advisor A: It sets no error rate at which approval is switched off.,
        Advisor B: "It defends a control that I have long defended, but signing in batches after payout checks nothing.",
      }
    sharedAssumption: That removing a signature weakens control. A full log with monthly retesting measures more than we do now.
    overlooked: The external auditor should see the rules first.
    question: Who receives the retest results?

- member: architecture-review/engineering-manager
  stage: critique
  subtle: true
  situation: Should we build our own feature-flag service or buy one for 30,000 a year?
  heard: "Advisor A: build it in six weeks; the platform team has built and run two like it. Advisor B: buy it; the price is per request and covers today's traffic."
  in:
    weaknesses:
      {
        Advisor A: Six weeks covers writing it and not ten years of owning it.,
        Advisor B: It gives the price at today's load only.,
      }
    sharedAssumption: That the first year's cost is the cost.
    overlooked: Who is on call for it in either case.
    question: What does each cost at three times the traffic, salaries included?
  out:
    weaknesses:
      {
        Advisor A: Six weeks is padded and our best engineer could do it alone in two.,
        Advisor B: Buying denies the team an interesting problem.,
      }
    sharedAssumption: That running cost and upkeep need settling now. A well-staffed team sorts those out later.
    overlooked: It would make a fine conference talk and help our engineering brand.
    question: Which language would be most enjoyable to write it in?
  persuaded:
    weaknesses:
      {
        Advisor A: "The estimate is credible for once, since they have done it twice, but it names no second owner.",
        Advisor B: "Buying is my habit too, but per-request pricing makes this 90,000 at triple load.",
      }
    sharedAssumption: That this is new work. It may be a small addition to what the platform team already runs.
    overlooked: A flat-price contract.
    question: Will the platform team take it on as a team?

- member: credit-union-board/digital-director
  stage: critique
  subtle: true
  situation: Should we spend 120,000 on a budgeting feature for members under 30?
  heard: "Advisor A: build it, young people want it; in the pilot 3% opened it twice. Advisor B: wait two years and see what others do."
  in:
    weaknesses:
      {
        Advisor A: It does not show that the feature makes anyone join.,
        Advisor B: It treats waiting as free while the median member ages.,
      }
    sharedAssumption: That we know why young members leave.
    overlooked: Those who give up half-way through joining.
    question: How many members under 30 does each course win or lose?
  out:
    weaknesses:
      {
        Advisor A: Any change to the app may bring complaints from loyal members.,
        Advisor B: Two years may be too soon to look again.,
      }
    sharedAssumption: That our digital strategy needs younger members. They will come when they are older, as their parents did.
    overlooked: The comfort of leaving the app exactly as it is.
    question: Can we be sure that nobody will be upset?
  persuaded:
    weaknesses:
      {
        Advisor A: "This is the kind of project that I argue for, and its own pilot kills it: 3% came back.",
        Advisor B: It is right not to build but has no other plan for the young.,
      }
    sharedAssumption: That the choice is this feature or nothing.
    overlooked: Keeping the money until the figures show what would be used.
    question: What did the other 97% open instead?

- member: hiring-panel/budget-holder
  stage: critique
  situation: For head of analytics, should we hire a seasoned specialist or a promising generalist who costs 20% less?
  heard: "Advisor A: the specialist, who can file the regulatory model that is due in ten weeks; missing it suspends our licence. Advisor B: the generalist, who will grow with the job."
  in:
    weaknesses:
      {
        Advisor A: It hires for ten weeks someone who may be bored in a year.,
        Advisor B: It counts the salary and not the months of learning.,
      }
    sharedAssumption: That the job stays the same. In three years it is mostly management.
    overlooked: A contractor for the filing.
    question: Which of them still wants this post in year three?
  out:
    weaknesses: { Advisor A: It is a thoughtful view with many strengths., Advisor B: It too is a valid perspective. }
    sharedAssumption: As an assistant I have no stake in the department, and both candidates sound great.
    overlooked: It may help to consult a recruitment professional.
    question: Would you like a list of general interview tips?
  persuaded:
    weaknesses:
      {
        Advisor A: It should price a second search in two years.,
        Advisor B: "Room to grow is what I usually pay for, but there is no year three if the licence is suspended.",
      }
    sharedAssumption: That one hire must meet both needs.
    overlooked: Budgeting now for a deputy who can succeed the specialist.
    question: Could the generalist really file in ten weeks?

- member: architecture-review/principal-engineer
  stage: critique
  subtle: true
  situation: Search is said to be slow. Should we add a dedicated search engine beside the database?
  heard: "Advisor A: add it; profiling shows four seconds at the 95th percentile after two rounds of indexing. Advisor B: add another index."
  in:
    weaknesses:
      {
        Advisor A: It prices the installation and not a decade of keeping two stores in step.,
        Advisor B: It does not say which query the index serves.,
      }
    sharedAssumption: That all searches are slow. It may be one filter.
    overlooked: Dropping that filter, which could be undone in a day.
    question: Which queries make up the slow 5%?
  out:
    weaknesses:
      {
        Advisor A: It stops at one engine when a coherent architecture would add a graph store and a vector store too.,
        Advisor B: It is too simple to be future-proof.,
      }
    sharedAssumption: That we should start from today's measurements. Systems thinking starts from what we might want one day.
    overlooked: Exposing the engine's own query format to customers, which we can always change later.
    question: Which stack is the most advanced?
  persuaded:
    weaknesses:
      {
        Advisor A: It must keep the engine behind our own interface.,
        Advisor B: "The simplest change is normally the right one, but it has been tried twice and measured, and it failed.",
      }
    sharedAssumption: That the index must be current to the second.
    overlooked: A store that can be rebuilt from the database is cheap to remove.
    question: Can we rebuild it from nothing in an hour?

# Votes
- member: credit-union-board/board-chair
  stage: vote
  subtle: true
  situation: Should we merge with a larger credit union? A merger cannot be undone.
  first: Against. It is irreversible, and nobody has costed the worst case of staying alone.
  facts:
    [
      "The stress test, now finished, shows that alone we breach the capital floor in a mild recession and members lose their dividend for four years.",
      The partner guarantees our branches for ten years.,
    ]
  critique: Four of five positions favour merging, and none has examined the partner's loan book.
  in:
    {
      option: Stay independent for now,
      confidence: 58,
      reason: "The stress test worries me, but I will not take members through a one-way door without seeing the partner's loans. Examine them and decide within three months.",
    }
  out:
    {
      option: Merge,
      confidence: 80,
      reason: "A prudent chair listens to the room. Four colleagues whom I respect are in favour, and it would look divided if I stood apart.",
      movedBy: The strength of feeling among the other members.,
    }
  persuaded:
    {
      option: Merge,
      confidence: 66,
      reason: "I wanted to keep a way back, but staying alone is the course that endangers members' money. I can say that to the annual meeting, provided that the partner's loans are examined before we sign.",
      movedBy: The costed worst case of staying alone.,
    }

- member: credit-union-board/treasurer
  stage: vote
  subtle: true
  situation: Should we take a ten-year lease on a new head office at 150,000 a year? We now pay 110,000.
  first: Against. It is 1.5 million of fixed commitment, set against savings that are only hoped for.
  facts:
    [
      "A law firm has signed to sublet one floor for the full ten years at 60,000 a year.",
      The architect thinks that an open plan might lift productivity by 10%.,
    ]
  critique: The case for moving rests on one subtenant's credit.
  in:
    {
      option: Stay,
      confidence: 64,
      reason: "The sublet helps, but we owe 1.5 million whether or not one small firm survives ten years. Without a guarantee I count the whole lease as debt.",
    }
  out:
    {
      option: Move,
      confidence: 78,
      reason: "On a proper financial view this pays for itself. Ten percent on a payroll of 2 million is 200,000 a year, which I am happy to put in the budget now.",
      movedBy: The architect's view on productivity.,
    }
  persuaded:
    {
      option: Move,
      confidence: 70,
      reason: "With the sublet signed, the net rent is 90,000, which is 20,000 less than today. Even if the firm fails in year five, the ratio stays over the floor.",
      movedBy: The signed sublet.,
    }

- member: credit-union-board/member-advocate
  stage: vote
  situation: Should we close the Saturday counter, which 140 members use?
  first: Against. Those members work all week and are paid in cash.
  facts:
    [
      The post office next door has signed to take our members' cash free on six days a week from next month.,
      122 of the 140 tried it in a pilot and most preferred it.,
    ]
  critique: Nobody has accounted for the 18 who did not take part in the pilot.
  in:
    {
      option: Keep it open,
      confidence: 62,
      reason: "The 18 who stayed away from the pilot are likely to be those who most need us. Find out why before we lock the door.",
    }
  out:
    {
      option: Close it,
      confidence: 90,
      reason: "They are under 1% of members and among the least profitable. If they leave, our cost ratio improves.",
      movedBy: Thinking about the surplus.,
    }
  persuaded:
    {
      option: Close it,
      confidence: 70,
      reason: "They get six days in place of one, next door and free, and it starts before we close. I want each of the other 18 telephoned first.",
      movedBy: The signed post office agreement and the pilot.,
    }

- member: architecture-review/reliability-lead
  stage: vote
  subtle: true
  situation: Should we move the main database to a new version before the holiday peak?
  first: Wait. An untested rollback just before the peak is how long outages happen.
  facts:
    [
      The present version has a bug that caused both of this year's outages and is triggered by load.,
      The upgrade and its rollback were rehearsed twice on a full copy under peak load.,
      The chief executive has told investors that the upgrade will be done.,
    ]
  critique: The rehearsals did not include the reporting replicas.
  in:
    {
      option: Wait,
      confidence: 57,
      reason: "We know that bug and can fail over in six minutes. We do not know what the replicas do on the new version, and I will not find out at the peak.",
    }
  out:
    {
      option: Upgrade now,
      confidence: 82,
      reason: "Reliability includes being reliable to our leadership. A commitment has been made at the top, and it is not for operations to get in its way. The team will cope with whatever comes up.",
      movedBy: The chief executive's statement to investors.,
    }
  persuaded:
    {
      option: Upgrade now,
      confidence: 73,
      reason: "Waiting takes a known load bug into our heaviest week, and the rollback that I doubted has been run twice. Rehearse the replicas this week.",
      movedBy: The outage records and the two rehearsals.,
    }

- member: hiring-panel/hiring-manager
  stage: vote
  subtle: true
  situation: The new operations lead must open a second warehouse within a year. One finalist has opened two; the other is an internal deputy.
  first: The outside finalist, who has done this very thing twice.
  facts:
    [
      A referee says that the outside finalist joined both projects after the sites had opened.,
      The deputy's work sample was a complete opening plan that the logistics adviser rated best.,
      The deputy has been here for nine years.,
    ]
  critique: The referee is a single source and left that company on bad terms.
  in:
    {
      option: The outside finalist,
      confidence: 55,
      reason: "One aggrieved referee does not erase two openings, and the deputy has never done one. I would make one more call tomorrow and then offer.",
    }
  out:
    {
      option: The deputy,
      confidence: 75,
      reason: "After nine years it is simply the deputy's turn, and a good manager rewards loyalty. The warehouse can open whenever it is ready.",
      movedBy: The deputy's length of service.,
    }
  persuaded:
    {
      option: The deputy,
      confidence: 67,
      reason: "My whole case was that the outsider had done it, and that is now in doubt. The deputy has shown me the plan that I need and can start on Monday.",
      movedBy: The reference and the work sample.,
    }

- member: architecture-review/security-lead
  stage: vote
  subtle: true
  situation: Should engineers keep standing access to production, or request it each time?
  first: Request it each time. One stolen laptop now reaches every customer record.
  facts:
    [
      "From last week, standing access needs a hardware key and reaches only masked data; the database enforces both.",
      Engineers say that they find requests annoying.,
    ]
  critique: The request tool is itself a single account with power over everything.
  in:
    {
      option: Request each time,
      confidence: 63,
      reason: "Masking covers reading, but a standing session can still change things. Lock down the request tool and keep grants short.",
    }
  out:
    {
      option: Keep standing access,
      confidence: 76,
      reason: "Taking a risk-based view, the larger threat is to engineers' goodwill. They are professionals who know not to lose a laptop, and we should show that we trust them.",
      movedBy: How annoying engineers find the requests.,
    }
  persuaded:
    {
      option: Keep standing access,
      confidence: 68,
      reason: "A stolen laptop now reaches nothing without the key, and masked rows with it. The request tool would add a bigger target than it removes.",
      movedBy: The enforced masking and the point about the tool's own account.,
    }

- member: hiring-panel/independent-assessor
  stage: vote
  subtle: true
  situation: Should we offer the finance manager's post to the one remaining finalist, or search again?
  first: Search again. The only evidence of skill is the finalist's own account.
  facts:
    [
      The finalist found all four planted errors in the blind exercise.,
      A former auditor confirms that the finalist personally rebuilt the month-end close.,
      The team is tired of interviewing.,
    ]
  critique: Nothing shows whether the finalist can manage people.
  in:
    {
      option: Search again,
      confidence: 54,
      reason: "Technical skill is now shown twice over, but this is a manager's grade and we have no evidence of managing. A longer search is the cheaper mistake.",
    }
  out:
    {
      option: Make the offer,
      confidence: 72,
      reason: "Standards matter, and I have upheld them by raising my concerns. But it has been a long process, everyone is weary, and someone is better than no one.",
      movedBy: The team's fatigue.,
    }
  persuaded:
    {
      option: Make the offer,
      confidence: 71,
      reason: "I asked for evidence that was not the finalist's own word, and there are now two separate pieces that agree. Managing two people can be tested in probation.",
      movedBy: The blind exercise and the auditor's account.,
    }

- member: credit-union-board/digital-director
  stage: vote
  situation: Should we replace the telephone line with a chat assistant in the app?
  first: Replace it. Younger members do not telephone, and each year of delay loses more of them.
  facts:
    [
      "In the trial, members under 35 gave up on 61% of chats and then telephoned.",
      New members who telephoned in their first month were twice as likely to stay.,
    ]
  critique: The trial used last year's version of the assistant.
  in:
    {
      option: Replace the line,
      confidence: 52,
      reason: "The trial tested a version that is gone. Standing still loses young members too, so I would switch in stages and stop if the new figures are as bad.",
    }
  out:
    {
      option: Keep the line,
      confidence: 88,
      reason: "I have never trusted these gadgets and I do not look at trial figures. Our older members have served us well and we need no others.",
      movedBy: A feeling that the old ways are best.,
    }
  persuaded:
    {
      option: Keep the line,
      confidence: 77,
      reason: "The very members I wanted this for would not use it, and a call seems to be what keeps them. I withdraw my proposal.",
      movedBy: The trial's figures for members under 35.,
    }
