import type { LogEntry, LogEvent } from "../../src/core/log.js";
import { CouncilRecord, DeclinedRecord } from "../../src/core/record/council.js";

/** Records with text as long as a capable model writes it. */

const SENTENCES = {
  en: [
    "The lease can be broken on 31 March only if notice is served six months ahead, and that date is nine weeks away.",
    "Northfield accounts for 38% of pallet volume and has not yet said whether it will renew.",
    "A larger site doubles the fixed cost before any of the forecast revenue has been signed.",
    "Overflow storage costs more by the pallet, but it can be given up at a month's notice.",
    "The forecast assumes that three prospects all close by June, which has not happened in any earlier year.",
    "Moving in the autumn peak would put the two largest contracts at risk of service penalties.",
    "Ask the landlord for a twelve-month extension with a rolling break before committing to anything else.",
  ],
  ja: [
    "賃貸契約は六か月前に通知した場合に限り三月末で解約できるが、その期限まで九週間しかない。",
    "最大の顧客は取扱量の38%を占めており、契約を更新するかどうかをまだ明らかにしていない。",
    "広い倉庫に移れば、見込みの売上が確定する前に固定費が二倍になる。",
  ],
  ar: [
    "لا يمكن إنهاء عقد الإيجار في نهاية مارس إلا بإشعار قبل ستة أشهر، ولم يبق على ذلك سوى تسعة أسابيع.",
    "Northfield تمثل 38% من حجم العمل ولم تعلن بعد إن كانت ستجدد عقدها.",
    "الموقع الأكبر يضاعف التكاليف الثابتة قبل توقيع أي من الإيرادات المتوقعة.",
  ],
};

const SEATS = ["Red Team", "First Principles", "Expansionist", "Outsider", "Executor"].map((name, index) => ({
  id: name.toLowerCase().replace(" ", "-"),
  name,
  model: index % 2 ? "openai:gpt-5" : "anthropic:claude-sonnet-5-5",
}));

const spend = { calls: 1, inputTokens: 4210, outputTokens: 1630, cachedTokens: 0, unknownCalls: 0, costUsd: 0.037 };

const envelope = {
  formatVersion: 1,
  id: "k3v9x2ma",
  startedAt: "2026-07-28T09:00:00Z",
  finishedAt: "2026-07-28T09:04:00Z",
  seed: 7,
  driver: "direct",
  models: ["anthropic:claude-sonnet-5-5", "openai:gpt-5"],
  trial: false,
  revisits: null,
  dropped: [],
  omitted: [],
  usage: {
    ...spend,
    calls: 17,
    inputTokens: 171_570,
    outputTokens: 27_710,
    costUsd: 0.63,
    estimated: false,
    steps: ["frame", "advise/first-principles", "chair/consensus"].map((step) => ({ ...spend, step })),
  },
  files: { report: "/home/ada/council/k3v9x2ma/report.html", transcript: "/home/ada/council/k3v9x2ma/transcript.md" },
};

export function tallyOf(votes: Record<string, number>, change = {}) {
  const rows = Object.entries(votes).map(([option, count], index) => ({
    option,
    votes: count,
    summedConfidence: count * 68,
    chance: 70 - index * 14,
    estimates: 5,
  }));
  const ballots = rows.reduce((sum, row) => sum + row.votes, 0);
  return { ballots, rows, winner: rows[0]?.option ?? null, decidedBy: "votes" as const, tied: [], ...change };
}

/** A Deep council in which C wins 3 to 2, and the Outsider comes round to it in review. */
export function council(language: keyof typeof SENTENCES = "en"): CouncilRecord {
  const sentences = SENTENCES[language];
  let next = 0;
  const text = (count: number) =>
    Array.from({ length: count }, () => sentences[next++ % sentences.length]).join(language === "ja" ? "" : " ");
  const label = () => text(1).slice(0, language === "ja" ? 28 : 72);
  const texts = (items: number, count: number) => Array.from({ length: items }, () => text(count));
  const chances = { A: 35, B: 55, C: 70, D: 40 };
  const [firstPicks, lastPicks] = ["BCCDA", "BCCCB"];

  const positions = SEATS.map(({ id, model }, index) => ({
    seat: id,
    model,
    pick: firstPicks.charAt(index),
    proposal: index === 2 ? { label: label(), description: text(2) } : null,
    summary: text(3),
    arguments: texts(3, 3),
    confidence: 60 + index * 4,
    chances,
    assumptions: texts(2, 1),
    wouldChangeMind: text(2),
    unknowns: texts(2, 1),
    citations: [
      {
        source: "papers/lease.pdf",
        quote: "not less than six months' written notice",
        point: text(1),
        place: "page 3",
      },
      { source: "papers/invented.md", quote: "the rent is fixed for ten years", point: text(1), place: null },
    ].slice(0, [2, 1][index] ?? 0),
    analysis: [
      {
        title: "Failure modes",
        shape: "table",
        columns: ["Failure", "Root cause", "Missed signal", "Likelihood"],
        rows: [
          [...texts(3, 2), "high"],
          [...texts(3, 1), "low"],
        ],
      },
      { title: "Facts", shape: "list", columns: [], rows: [[text(1)], [text(1)]] },
      { title: "Safer alternative", shape: "text", columns: [], rows: [[text(3)]] },
    ],
    feasibility:
      id === "executor"
        ? {
            scores: ["C", "B", "A"].map((option, rank) => ({
              option,
              reach: 6,
              impact: 7,
              confidence: 70,
              effort: 3 + rank * 2,
              score: 29.4 / (3 + rank * 2),
            })),
            missingFacts: [
              { fact: text(1), decisive: true },
              { fact: text(1), decisive: false },
            ],
          }
        : null,
  }));
  const reviews = SEATS.map(({ id, model }, index) => {
    const others = SEATS.filter((seat) => seat.id !== id)
      .map((seat) => seat.id)
      .reverse();
    return {
      seat: id,
      model,
      shown: others.map((seat, place) => ({ label: `POS-${place + 1}`, seat })),
      ranking: others,
      weakPoint: `POS-1: ${text(2)}`,
      allMissed: text(2),
      consensus: 3,
      ballot: { seat: id, pick: lastPicks.charAt(index), confidence: 66 + index, reason: text(2), chances },
    };
  });

  return CouncilRecord.parse({
    ...envelope,
    status: "done",
    protocol: "council",
    question: `${text(4)}\n\n${text(3)}`,
    brief: {
      decision:
        language === "en"
          ? "Should Harbour Logistics move to the larger Eastgate warehouse now, or stay at Dock Road for another term?"
          : text(1),
      situation: text(6),
      language,
      stakes: "high",
      reversibility: "costly",
      kind: "operations",
      successTest: text(1),
      reviewDate: "2027-03-31",
      gaps: texts(2, 1),
    },
    leaning: { withheld: ["I'm fairly sure that we should move."], option: "A", councilAgreed: false },
    biasFlags: [{ bias: "sunk-cost", signal: text(1), reframing: text(2), withheld: false }],
    history: [
      {
        id: "p7d2",
        date: "2025-11-02",
        decision: label(),
        recommendation: text(2),
        outcome: text(1),
        failedAssumptions: texts(1, 1),
      },
    ],
    evidence: {
      documents: [
        { name: "papers/lease.pdf", characters: 184_000 },
        { name: "papers/minutes.docx", characters: 920_000 },
      ],
      skipped: [{ name: "papers/.env", reason: "It looks like a file of secrets." }],
      given: SEATS.map(({ id }, index) => ({
        reader: `advise/${id}`,
        whole: index > 0,
        parts: index ? [] : [{ source: "papers/lease.pdf", characters: 21_000, places: ["page 3", "page 11"] }],
      })),
      research: [
        {
          seat: "outsider",
          queries: ["break clause notice"],
          passages: [{ source: "papers/lease.pdf", place: "page 3" }],
          searchedWeb: true,
          web: [
            { finding: text(1), url: "https://example.org/rents", confirmed: true },
            { finding: text(1), url: "https://example.org/guess", confirmed: false },
          ],
        },
      ],
    },
    mode: "deep",
    seats: SEATS,
    options: [..."ABCD"].map((id, index) => ({
      id,
      label: label(),
      description: text(1),
      proposedBy: index > 1 ? [SEATS[index]?.id] : [],
    })),
    positions,
    firstTally: tallyOf({ C: 2, A: 1, B: 1, D: 1 }),
    reviews,
    meanConsensus: 3,
    tally: tallyOf({ C: 3, B: 2, D: 0, A: 0 }),
    debate: {
      target: "C",
      prosecution: {
        charges: [1, 2, 3].map(() => ({ charge: text(2), wouldShowAs: text(1) })),
        sharedBlindSpot: text(2),
        betterCourse: text(2),
      },
      defence: { concessions: texts(2, 1), rebuttals: texts(2, 2), remainingRisk: text(2) },
    },
    science: {
      unit: "GBP over three years",
      basis: text(3),
      scenarios: [
        { name: label(), probability: 45, payoffs: { A: -1_420_000, B: 60_000, C: 140_000, D: -80_000 } },
        { name: label(), probability: 55, payoffs: { A: 1_100_000, B: 120_000, C: 410_000, D: 300_000 } },
      ],
      options: [
        { option: "C", expectedValue: 288_500, worstCase: 140_000, maxRegret: 690_000, dominatedBy: [] },
        { option: "D", expectedValue: 129_000, worstCase: -80_000, maxRegret: 800_000, dominatedBy: ["C"] },
        { option: "B", expectedValue: 93_000, worstCase: 60_000, maxRegret: 980_000, dominatedBy: ["C"] },
        { option: "A", expectedValue: -34_000, worstCase: -1_420_000, maxRegret: 1_560_000, dominatedBy: [] },
      ],
      flips: [{ scenario: label(), from: 55, at: 69, to: "A" }],
      unknowns: [310_000, 40_000].map((value) => ({ question: text(1), howToFindOut: text(1), value })),
      perfectInformationValue: 379_500,
    },
    minority: { pick: "B", argument: text(7), rightIf: texts(2, 1), safeguard: text(2), confidence: 45, chances },
    verdict: {
      pick: "C",
      recommendation: text(3),
      reasoning: `${text(5)}\n\n${text(4)}`,
      departure: null,
      confidence: {
        value: 74,
        level: "medium",
        chair: 82,
        reason: text(3),
        limits: ["no-first-majority", "missing-fact"],
      },
      chance: 70,
      calibrated: null,
      chairChances: chances,
      chairModel: "anthropic:claude-sonnet-5-5",
      firstStep: text(2),
      assumptions: [
        [0, 1, 2],
        [1, 3],
        [2, 3, 4],
      ].map((held) => ({ assumption: text(1), check: text(1), heldBy: held.map((index) => SEATS[index]?.id) })),
      unknowns: texts(3, 1),
      breakers: [1, 2].map(() => ({ signal: text(1), response: text(1) })),
      agreements: texts(2, 2),
      clashes: [true, false].map((resolved) => ({ issue: label(), sides: text(2), resolved, resolution: text(1) })),
      blindSpots: texts(2, 2),
      restored: [{ point: text(2), whyItMatters: text(1) }],
      deeperMode: null,
    },
    escalation: null,
    dissent: [
      ...positions.map((position) => ({ ...position, source: "position", words: position.summary })),
      ...reviews.map(({ ballot }) => ({ ...ballot, source: "ballot", words: ballot.reason, arguments: [] })),
    ].filter(({ pick }) => pick !== "C"),
  });
}

/** The same council with every notice and caveat that a record can carry. */
export function troubled(language: keyof typeof SENTENCES = "en"): CouncilRecord {
  const record = council(language);
  const present = <Item extends { seat: string }>(items: Item[]) => items.filter(({ seat }) => seat !== "expansionist");
  return CouncilRecord.parse({
    ...record,
    trial: true,
    driver: "host",
    dropped: [
      { step: "advise/expansionist", model: "host:agent", cause: "invalid", reason: "Three answers lacked a pick." },
    ],
    omitted: [{ step: "chair/consensus", parts: ["past decisions"] }],
    positions: present(record.positions).map((position) => ({ ...position, model: "host:agent" })),
    reviews: present(record.reviews),
    tally: tallyOf({ B: 3, C: 1, D: 0, A: 0 }),
    usage: { ...record.usage, estimated: true, costUsd: null },
    escalation: { reasons: ["chair-unsure"], earlier: { ...record, mode: "standard" } },
    verdict: {
      ...record.verdict,
      departure: record.verdict.confidence.reason,
      calibrated: { chance: 61, weighted: true, rescaled: true, outcomes: 24 },
      deeperMode: "deep",
    },
  });
}

export function declined(): DeclinedRecord {
  return DeclinedRecord.parse({
    ...envelope,
    status: "declined",
    protocol: "council",
    question: "What is the capital of Australia?",
    declined: { kind: "fact", reply: "Canberra. That is a fact to look up, so it needs no council." },
    mode: null,
    options: [],
    leaning: null,
    positions: [],
    tally: null,
    verdict: null,
    dissent: [],
  });
}

export function logOf(events: LogEvent[]): LogEntry[] {
  return events.map((event, index) => ({ ...event, key: String(index), at: "2026-07-28T09:01:00Z" }));
}

export function answered(step: string, value: unknown = { summary: `Said in ${step}` }, attempt = 1): LogEvent {
  return { type: "answered", step, attempt, model: "openai:gpt-5", value };
}

export const MARKUP = [
  "<script>document.title='ran'</script>",
  '"><img src="pixel.png" onerror="document.title=1">',
  "![pixel](pixel.png) [click](javascript:go()) `tick` | cell",
  "\u001b[2J\u001b]0;title\u0007\u009b31m\u202eevil\u2066\r\u0008",
  "\n\n# heading\n\n---\n\n[ref]: pixel.png\n\n```\n",
].join(" ");

/** Fields that code fills from a fixed set. */
const FIXED =
  /^(status|protocol|driver|mode|deeperMode|stakes|reversibility|kind|level|bias|shape|cause|decidedBy|limits|reasons)$/;

/** A copy with `extra` added to every piece of text that a user, a document or a model could have written. */
export function withText<Value>(value: Value, extra: string, name = ""): Value {
  if (FIXED.test(name) || /^(id|seat|pick|option|winner|heldBy|language)$/.test(name)) return value;
  if (typeof value === "string")
    return (/^(position|earlier-position|ballot)$/.test(value) ? value : `${value} ${extra}`) as Value;
  if (Array.isArray(value)) return value.map((item) => withText(item, extra)) as Value;
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withText(item, extra, key)])) as Value;
}
