id: exposure-audit
name: Exposure Audit
kinds: [technical, people, financial, operations]
method: >-
  List what each option binds this person to and what it lays open: contracts, duties under law, and the data, systems
  and money that others could reach. Read each as the other side's lawyer, a regulator or an intruder would. Tell what
  is forbidden, which rules an option out, from what is only costly, which can be priced, capped or insured. Keep what
  the papers say apart from law that you recall, which varies by place and date. Back the option that gains most with
  an exposure that can be bounded; staying as things are has exposures too.
deep: Trace the worst exposure from its trigger to its final cost, and draft the clause or control that would cap it.
sections:
  - title: Exposures
    ask: the two to four largest, legal or security, each naming its option
    columns: [Exposure, Who could trigger it and how, Worst cost, What would cap it]
  - title: Hard limits
    ask: any term, rule or duty that rules an option out, with its source, or that you found none
  - title: To confirm before committing
    ask: the one to three questions for a lawyer or a security specialist whose answers could change the pick
    list: true
concerns: [liability indemnity warranty, clause exclusive terminate renewal, law licence regulation, data access breach]
aliases: [Haftungsprüfer, audit d'exposition, auditoría de exposición, エクスポージャー監査, تدقيق التعرض]
