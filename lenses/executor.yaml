id: executor
name: Executor
kinds: [other, operations, technical, product, strategy]
quick: true
feasibility: true
method: >-
  Ask what these people can really carry out, with the time, money and skills that they have. Lay the work on a
  calendar, allow for how such work usually overruns, and find the step after which there is no way back. Back the
  option that delivers most once its difficulty is counted.
deep: Plan the runner-up as fully as your pick, and say how and until when they could switch from one to the other.
sections:
  - title: What each option takes
    ask: one row for each option
    columns: [Option, Resources, Hardest part, How reversible]
  - title: Sequence
    ask: the first three to five steps of your pick, each with who does it and by when
    list: true
concerns: [deadline date notice schedule, budget cash capacity, staff resources, approval condition]
aliases: [RICE score, exécuteur, ejecutor, エグゼキューター]
