id: money-trail
name: Money Trail
kinds: [financial, operations, career]
method: >-
  Follow the cash. Lay out what each option pays and costs, and when, over one period that is the same for all. Leave
  out what is already spent; put in tax, financing, the cost of getting out, and what the money and time could earn
  elsewhere. Show the sums, and mark each figure that you had to assume. Find the lowest point of the balance, since a
  plan that pays in the end can run dry on the way. Back the option worth most among those that this person can fund
  through a bad year, and say what price that puts on anything that they value above money.
deep: Work a bad, a likely and a good case for the two best options, and say whether discounting changes their order.
sections:
  - title: Cash by option
    ask: one row for each serious option, over the same stated period, with assumed figures marked
    columns: [Option, Paid at the start, Net over the period, Lowest point and when]
  - title: Costs left out
    ask: the one to three costs or gains that the question does not count, each with a rough size
    list: true
  - title: Break-even
    ask: the figure that the ranking depends on most, and the value at which the runner-up would win
concerns: [price cost fee total, revenue margin savings income, cash loan interest tax, payment instalment increase]
aliases: [Spur des Geldes, piste de l'argent, rastro del dinero, マネートレイル, مسار المال]
