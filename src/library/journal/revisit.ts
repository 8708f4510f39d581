import { localDate } from "../../core/dates.js";
import type { Document } from "../../core/documents.js";
import { InputError } from "../../core/errors.js";
import type { Decision } from "../../core/journal.js";
import { without } from "../../core/leaning.js";
import type { LogEntry } from "../../core/log.js";
import { paragraphs } from "../../core/prompt.js";
import type { Option } from "../../core/record/common.js";
import { type CouncilRecord, Mode } from "../../core/record/council.js";
import type { CouncilInput } from "../../council/input.js";
import { DEEPER } from "../../council/rules.js";
import { baselineOf } from "../../journal/moved.js";
import { pastDecisionOf } from "../../journal/past.js";
import { blankOut } from "../../stages/framing.js";
import { type CouncilPlan, planCouncil } from "../convene.js";
import { chargeIn, hold, settingsIn } from "../drive.js";
import type { ConveneOptions, CouncilResult } from "../options.js";
import { type Preview, previewOf } from "../preview.js";
import { checkQuestion, MOST_OPTION_CHARACTERS, MOST_OPTIONS, splitMode } from "../question.js";
import { type Workspace, withWorkspace } from "../workspace.js";
import { findDecision } from "./decisions.js";

export interface RevisitOptions extends Omit<ConveneOptions, "force"> {
  /** What has changed. Without it, and without `mode`, the council goes one mode deeper. */
  changes?: string;
}

/** Holds a new council on an earlier decision, with its options, documents, lenses and models. `record.moved` compares them. */
export function revisit(id: string, options: RevisitOptions = {}): Promise<CouncilResult> {
  return withWorkspace(options, async (workspace) => {
    const plan = await planRevisit(workspace, id, options);
    return hold(workspace, plan, options.clarify) as Promise<CouncilResult>;
  });
}

/** What `revisit` would send, and where. */
export function previewRevisit(id: string, options: RevisitOptions = {}): Promise<Preview> {
  return withWorkspace(options, async (workspace) => previewOf(workspace, await planRevisit(workspace, id, options)));
}

export async function planRevisit(workspace: Workspace, id: string, options: RevisitOptions): Promise<CouncilPlan> {
  const decision = await findDecision(workspace, id);
  const { entry } = decision;
  const record = await workspace.store.readRecord(entry.id);
  if (record && (record.protocol !== "council" || record.status !== "done")) {
    throw new InputError(`Run ${entry.id} was a committee's meeting. Hold another with "council committee".`);
  }
  if (!record && !options.changes?.trim()) {
    throw new InputError(
      `The skill's log does not hold the question of ${entry.id}. State the decision as it stands now, after the id.`,
    );
  }
  const plan = record
    ? await planAgain(workspace, record, decision, options)
    : await planCouncil(workspace, options.changes ?? "", { ...options, force: true });
  const input: CouncilInput = {
    ...plan.charge.input,
    candidates: plan.charge.input.candidates.filter((past) => past.id !== entry.id),
    revisited: entry.trial ? null : pastDecisionOf(decision),
  };
  return { ...plan, charge: { ...plan.charge, input, revisits: entry.id } };
}

export function councilInputIn(log: readonly LogEntry[]): CouncilInput {
  const charge = chargeIn(log);
  if (charge.protocol !== "council") throw new Error("The run is not a council.");
  return charge.input;
}

function changesIn(text = ""): { question: string; mode: Mode | undefined } {
  const mode = Mode.safeParse(text.trim().toLowerCase()).data;
  return mode || text.trim() === "" ? { question: "", mode } : splitMode(checkQuestion(text));
}

/** The user's own options are described in the situation. An advisor's is not, so it brings its description. */
function listingOf({ label, description, proposedBy }: Option): string {
  const text = proposedBy.length > 0 && description ? `${label}: ${description}` : label;
  return text.slice(0, MOST_OPTION_CHARACTERS).trim().toWellFormed();
}

/** If there is no room for all, those with the fewest votes are left out. */
function optionsToKeep({ options, tally, verdict }: CouncilRecord, room: number): Option[] {
  const distinct = options.filter((one, index) => options.map(listingOf).indexOf(listingOf(one)) === index);
  const ranked = [...new Set([verdict.pick, ...tally.rows.map(({ option }) => option)])].slice(0, Math.max(0, room));
  return distinct.filter(({ id }) => ranked.includes(id));
}

async function planAgain(
  workspace: Workspace,
  record: CouncilRecord,
  decision: Decision,
  options: RevisitOptions,
): Promise<CouncilPlan> {
  const log = await workspace.store.readLog(record.id);
  const earlier = councilInputIn(log);
  const { withheld } = decision.entry;
  const changes = changesIn(options.changes);
  const news = without(changes.question, withheld).trim();
  const mode =
    options.mode ??
    changes.mode ??
    (news || options.context || options.uploads?.length ? null : DEEPER[record.mode]) ??
    record.mode;
  const kept = optionsToKeep(record, MOST_OPTIONS - (options.options?.length ?? 0));

  // Documents go to no provider that has not seen them, unless the caller names one.
  const { models, chair, seats } = settingsIn(log).seating;
  const advisors = options.advisors ?? (earlier.choice ? "chosen" : "fixed");
  const stillSeated = Object.entries(seats).filter(
    ([seat]) => advisors === "chosen" || earlier.lenses.some(({ id }) => id === seat),
  );
  const seating = [options.model ?? []].flat().length === 0 && {
    model: models,
    chairModel: options.chairModel ?? chair,
    seatModels: { ...Object.fromEntries(stillSeated), ...options.seatModels },
  };
  const plan = await planCouncil(
    workspace,
    // The situation, not the question: that still holds the leaning.
    paragraphs(record.brief.situation || record.brief.decision, news && `${localDate(new Date())}: ${news}`),
    {
      ...options,
      ...seating,
      mode,
      advisors,
      force: true,
      options: [...new Set([...kept.map(listingOf), ...(options.options ?? [])])],
      science: options.science ?? (earlier.science && mode !== "quick"),
      research: options.research ?? earlier.research,
    },
    earlier.lenses,
  );
  const { input } = plan.charge;
  const byName = new Map([...earlier.documents, ...input.documents].map((document) => [document.name, document]));
  const documents: Document[] = [...byName.values()].map((document) => blankOut(document, withheld));
  const listed = kept.map(({ id }) => id);
  return {
    ...plan,
    charge: { ...plan.charge, input: { ...input, documents } },
    baseline: baselineOf(record, listed, decision),
  };
}
