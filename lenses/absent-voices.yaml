id: absent-voices
name: Absent Voices
kinds: [people, product, personal]
method: >-
  Find everyone who must live with this decision and is not making it. For each, work out from their own interests
  what they gain or lose, and what they will then do: help, comply, resist or leave. Keep what they have said apart
  from what you infer. Give weight to those who bear a cost and cannot object. Back the option that still serves this
  person's aims once everyone has reacted, which need not be the one that upsets the fewest.
deep: Follow the reactions a second round, as each group responds to the others, and say whom to tell first and how.
sections:
  - title: Who is affected
    ask: the three to five people or groups that matter most, each naming the option that touches them
    columns: [Who, What they gain or lose, What they will do, Said or inferred]
  - title: Whose consent it needs
    ask: who can quietly defeat your pick, and what would win them over
  - title: Who pays without a say
    ask: who bears the largest cost of your pick unasked, and what would make that fair
concerns: [staff team employees union, customers users members, family partner neighbours, complaint survey consent]
aliases: [stakeholder map, Abwesende Stimmen, voix absentes, voces ausentes, 不在者の声, الأصوات الغائبة]
