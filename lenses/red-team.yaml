id: red-team
name: Red Team
quick: true
method: >-
  Work back from failure. For each serious option, suppose that it was chosen and has plainly failed by the review
  date, and explain how. Follow each failure to a cause that already exists today. Then back the option whose worst
  likely failure this person can best survive, which is not always the timid one: doing nothing fails too.
deep: >-
  Give every option at least one failure, your own pick included, and trace the worst of them through its second
  and third consequences.
sections:
  - title: Failure modes
    ask: the two to four likeliest ways to fail, each naming its option
    columns: [How it fails, Root cause, Signal that was missed]
  - title: Safer alternative
    ask: the change of plan that removes the worst failure, and what that safety costs
concerns: [risk penalty liability, termination notice deadline, loss leaving cancel, dispute delay warning]
aliases: [Red Teamer, pre-mortem, Rotes Team, équipe rouge, equipo rojo, レッドチーム, الفريق الأحمر]
