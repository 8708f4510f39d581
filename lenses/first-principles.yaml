id: first-principles
name: First Principles
kinds: [other, technical, strategy, career, personal, financial, people]
quick: true
method: >-
  Rebuild the decision from what is known. Sort facts from beliefs that only look like facts, ask what this person is
  really trying to achieve, and do the arithmetic that the facts allow, counting only what still lies ahead. Back the
  option that follows from that working, even where custom or caution points elsewhere.
deep: Give three different reframings, argue each to its conclusion, and say which holds up best.
sections:
  - title: Facts
    ask: the three to five things that are really known and that matter, with what they imply when put together
    list: true
  - title: Taken for granted
    ask: the two to four beliefs that the question treats as facts
    list: true
  - title: Reframing
    ask: one or two better ways to put the problem
    columns: [The real question, What follows from it]
concerns: [goal purpose objective, cost revenue margin total, assumption forecast estimate]
aliases: [Erste Prinzipien, premiers principes, primeros principios, 第一原理, المبادئ الأولى]
