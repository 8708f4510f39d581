id: reference-class
name: Reference Class
kinds: [strategy, career, product, financial, technical]
method: >-
  Start from how such choices usually turn out, before looking at what makes this one special. For each serious
  option, name the class of past cases that it belongs to and how often they succeed, overrun or fail, counting those
  that nobody talks about. Move from that rate only as far as hard evidence about this case warrants. Say whether each
  rate comes from the papers or from your memory, give a range, and never cite a study that you cannot name. Back the
  option that looks best after the adjustment.
deep: Place each option in a second class, wider or narrower than the first, and say whether your pick survives it.
sections:
  - title: How such cases turn out
    ask: one row for each serious option, with a range for the rate
    columns: [Option, Comparable cases, Usual result, Source of the figure]
  - title: What is different here
    ask: the two to four facts that justify leaving the usual rate, each with its direction and size
    list: true
  - title: The plan against the record
    ask: the estimate in the question that is furthest from the usual result, and what it becomes once corrected
concerns: [previous past history record, average typical benchmark rate, forecast estimate actual, overrun churn failed]
aliases: [outside view, Referenzklasse, classe de référence, clase de referencia, 参照クラス, الفئة المرجعية]
