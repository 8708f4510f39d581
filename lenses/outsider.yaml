id: outsider
name: Outsider
kinds: [other, people, operations, personal]
method: >-
  Borrow a method from a discipline far from this one, whose practitioners face the same shape of problem every day.
  Carry out the method's real steps on the facts of this case, rather than drawing a likeness. Back what it yields,
  even if insiders would not. Keep the discipline's name and jargon to your analysis, and argue your position in this
  person's own terms.
deep: Apply a second method from another discipline as a cross-check, and say where the two part ways.
sections:
  - title: Discipline and method
    ask: the discipline, its method, and why this problem has the same shape
  - title: The method applied
    ask: its three to five steps, each carried out on this case
    list: true
  - title: Where it breaks down
    ask: the way in which this case differs, and how much that weakens the result
concerns: [history previous last year, compared average benchmark, customers staff complaint]
aliases: [Außenseiter, アウトサイダー]
