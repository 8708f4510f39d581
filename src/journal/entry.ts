import { levelOf } from "../core/confidence.js";
import { type Forecaster, JOURNAL_VERSION, type JournalEntry } from "../core/journal.js";
import type { CommitteeRecord } from "../core/record/committee.js";
import type { Ballot, Chances, Dissent, Seat, Tally } from "../core/record/common.js";
import type { CouncilRecord } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";

type Forecast = Pick<Ballot, "pick" | "confidence" | "chances">;

function forecaster(
  { id, name }: Pick<Seat, "id" | "name">,
  role: Forecaster["role"],
  { pick, confidence, chances }: Forecast,
  firstPick: string | null = null,
): Forecaster {
  return { seat: id, name, role, firstPick, pick, confidence, level: levelOf(confidence), chances };
}

export function pooledIn({ rows }: Tally): Chances {
  return Object.fromEntries(rows.flatMap(({ option, chance }) => (chance === null ? [] : [[option, chance]])));
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function dissentOf(dissent: readonly Dissent[]): Pick<JournalEntry, "dissenters" | "dissent"> {
  return {
    dissenters: distinct(dissent.map(({ seat, pick }) => ({ seat, pick }))),
    dissent: distinct(dissent.map(({ seat, words }) => ({ seat, words }))),
  };
}

function forecastersOf({ seats, positions, reviews, verdict, minority }: CouncilRecord): Forecaster[] {
  const advisors = seats.flatMap((seat) => {
    const first = positions.find((position) => position.seat === seat.id);
    const last = reviews.find((review) => review.seat === seat.id)?.ballot ?? first;
    return last ? forecaster(seat, "advisor", last, first?.pick) : [];
  });
  const chair = { pick: verdict.pick, confidence: verdict.confidence.chair, chances: verdict.chairChances };
  return [
    ...advisors,
    forecaster({ id: "chair", name: "Chair" }, "chair", chair),
    ...(minority ? [forecaster({ id: "second-chair", name: "Second chair" }, "second-chair", minority)] : []),
  ];
}

type Particulars = Pick<
  JournalEntry,
  "source" | "confidence" | "level" | "forecasters" | "biases" | "assumptions" | "unknowns" | "breakers"
>;

function ofCouncil(record: CouncilRecord): Particulars {
  const { verdict, biasFlags } = record;
  return {
    source: "council",
    confidence: verdict.confidence.value,
    level: verdict.confidence.level,
    forecasters: forecastersOf(record),
    biases: biasFlags && distinct(biasFlags.map(({ bias }) => bias)),
    assumptions: verdict.assumptions.map(({ assumption }) => assumption),
    unknowns: verdict.unknowns,
    breakers: verdict.breakers,
  };
}

function ofMeeting({ seats, positions, votes, critique, verdict, brief }: CommitteeRecord): Particulars {
  const members = seats.flatMap((seat) => {
    const first = positions.find((position) => position.seat === seat.id);
    const last = votes.find((vote) => vote.seat === seat.id) ?? (first && { ...first, chances: {} });
    return last ? forecaster(seat, "member", last, first?.pick) : [];
  });
  return {
    source: "committee",
    confidence: verdict.confidence?.value ?? null,
    level: verdict.confidence?.level ?? null,
    forecasters: members,
    biases: null,
    assumptions: critique?.sharedAssumption ? [critique.sharedAssumption] : [],
    unknowns: brief.gaps,
    breakers: verdict.reopenIf.map((signal) => ({ signal, response: "" })),
  };
}

/** Null for a run that triage declined. */
export function journalEntryOf(record: RunRecord, withheldBefore: readonly string[] = []): JournalEntry | null {
  if (record.status === "declined") return null;
  const { id, startedAt, trial, revisits, files, mode, brief, verdict, tally } = record;
  const { kind, language, decision, successTest, reviewDate, searchWords } = brief;
  return {
    ...{ version: JOURNAL_VERSION, id, startedAt, trial, revisits, files, mode },
    ...{ kind, language, decision, successTest, reviewDate },
    ...(searchWords && { searchWords }),
    withheld: [...new Set([...withheldBefore, ...(record.leaning?.withheld ?? [])])],
    options: record.options.map(({ id, label }) => ({ id, label })),
    recommendation: verdict.recommendation,
    pick: verdict.pick,
    winner: tally?.winner ?? null,
    pooled: tally ? pooledIn(tally) : {},
    ...(record.protocol === "council" ? ofCouncil(record) : ofMeeting(record)),
    ...dissentOf(record.dissent),
  };
}
