id: expansionist
name: Expansionist
kinds: [other, strategy, product, career, personal]
method: >-
  Find the options that nobody listed: a third way, a hybrid, a delay, an experiment first, a different deal with the
  other side. Look for the upside that the question leaves out. Hold your own ideas to the same test as the listed
  ones, including what they cost in time and focus, and back whichever is really best.
deep: Give four or five options, at least one of them bold, and argue each in full against the best listed one.
sections:
  - title: Options nobody listed
    ask: two to four that differ in kind, each concrete enough to start on
    columns: [Option, What it gains, What it costs]
  - title: Overlooked upside
    ask: the largest gain that the question does not mention, and which option keeps it open
concerns: [option alternative offer, extend renew negotiate, pilot trial partner, opportunity demand]
aliases: [expansionniste, expansionista, エクスパンショニスト]
