import type { LogEntry } from "../../../core/log.js";
import { lensesIn } from "../../../council/input.js";
import type { Charge } from "../../../library/protocols.js";
import { shorten } from "../../../views/shorten.js";
import { parseStep, seatNameFrom, stepTitle } from "../../../views/step-keys.js";
import { en } from "../../../views/wording/en.js";

/** A log as stages and seats. It reads no answer and no complaint about one, since either could give a pick away. */

export type State = "working" | "waiting" | "paused" | "done" | "dropped";

export interface Task {
  name: string;
  state: State;
  note: string;
  since: string;
  /** What went wrong last, which still stands when the run has stopped. */
  mishap?: string;
  /** A check on another step, shown only until it has passed. */
  aside: boolean;
}

export interface Stage {
  title: string;
  about: string;
  state: State | "ahead";
  tasks: Task[];
}

interface Outline {
  steps: string[];
  title: string;
  about: string;
  /** Shown before it begins. */
  expected?: boolean;
}

const stage = (steps: string, title: string, about: string, expected = true): Outline => ({
  steps: steps.split(" "),
  title,
  about,
  expected,
});

function outlineOf(charge: Charge): Outline[] {
  if (charge.protocol === "council") {
    const { mode } = charge.input;
    const review = "Each advisor reads the others without their names, then votes.";
    return [
      stage("frame bias", "Framing", "Your text becomes a neutral brief, without any leaning of yours."),
      stage("research advise", "First positions", "Each advisor answers alone."),
      stage("options", "New options", "Proposals that mean the same are merged.", false),
      stage(
        "review science",
        "Blind review",
        mode === "auto" ? `${review} A quick council skips this.` : review,
        mode !== "quick",
      ),
      stage("prosecute defend", "Debate", "The leading option is attacked, then defended.", mode === "deep"),
      stage("chair/consensus chair/dissent dissent", "Verdict", "The count is explained, and the dissent is kept."),
    ];
  }
  const seating = stage("select", "Seating", "The question is framed, and the most relevant members are seated.");
  const outcome = stage("speak", "Outcome", "The speaker sums up.");
  if (charge.protocol === "rounds")
    return [seating, stage("research round", "Discussion", "Members speak in turn."), outcome];
  return [
    seating,
    stage("research position", "Positions", "Each member answers alone."),
    stage("critique cluster", "Critique", "The positions are criticised without their names, and formed into options."),
    stage("vote", "Vote", "Each member casts a ballot."),
    outcome,
  ];
}

export function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function changeIn(entry: LogEntry, since: string): Pick<Task, "state" | "note" | "mishap"> | null {
  const trouble = (note: string) => ({ state: "waiting", note, mishap: note }) as const;
  switch (entry.type) {
    case "asked":
      return {
        state: "working",
        note: entry.attempt > 1 ? "Asked to correct its answer" : "Working",
        mishap: undefined,
      };
    case "waiting":
      return {
        state: "waiting",
        note: `Trying again after ${duration(entry.milliseconds)}. ${shorten(entry.reason, 160)}`,
      };
    case "failed":
      return trouble(shorten(entry.message, 160));
    case "replied":
      return entry.finish === "refusal" ? { state: "dropped", note: "The model refused." } : null;
    case "faulted":
      return trouble("Its answer could not be used.");
    case "answered":
      return { state: "done", note: `Answered in ${duration(Date.parse(entry.at) - Date.parse(since))}` };
    case "dropped": {
      const detail =
        entry.cause === "unreachable" || entry.cause === "rejected" ? ` ${shorten(entry.reason, 160)}` : "";
      return { state: "dropped", note: `Dropped out: ${en.notices.causes[entry.cause]}.${detail}` };
    }
    default:
      return null;
  }
}

function namer(charge: Charge): (step: string) => string {
  const seats = charge.protocol === "council" ? lensesIn(charge.input) : charge.input.members;
  const seatName = (id: string): string => seats.find((seat) => seat.id === id)?.name ?? seatNameFrom(id);
  return (step) => {
    const { stage, seat } = parseStep(step);
    const isOwnAnswer = seat && ["advise", "review", "position", "vote"].includes(stage);
    return isOwnAnswer ? seatName(seat) : stepTitle(step, en, seatName);
  };
}

export function stagesOf(charge: Charge, log: readonly LogEntry[], status: string): Stage[] {
  const [outline, nameOf] = [outlineOf(charge), namer(charge)];
  const begun: { place: number; again: boolean; tasks: Task[] }[] = [];
  const tasks = new Map<string, Task>();
  for (const entry of log) {
    if (entry.type === "stopped") for (const task of tasks.values()) pause(task);
    if (!("step" in entry) || entry.step === "check") continue;
    const known = tasks.get(entry.step);
    const since = known && (known.state === "working" || known.state === "waiting") ? known.since : entry.at;
    const change = changeIn(entry, since);
    if (!change) continue;
    const task = Object.assign(known ?? { name: nameOf(entry.step), aside: entry.step.startsWith("drift/") }, change, {
      since,
    });
    if (known) continue;
    tasks.set(entry.step, task);
    const last = begun.at(-1);
    const found = outline.findIndex(({ steps }) => steps.includes(parseStep(entry.step).stage));
    // A step of no stage, such as a persona check, belongs to the one under way.
    const place = found === -1 ? (last?.place ?? 0) : found;
    if (last?.place === place) last.tasks.push(task);
    else begun.push({ place, again: last !== undefined && (last.again || place < last.place), tasks: [task] });
  }
  if (status !== "running") for (const task of tasks.values()) pause(task);

  const past = begun.map(({ place, again, tasks }): Stage => {
    const { title, about } = outline[place] as Outline;
    const state = (["working", "waiting", "paused"] as const).find((one) => tasks.some(({ state }) => state === one));
    const settled = tasks.every(({ state }) => state === "dropped") ? "dropped" : "done";
    const shown = tasks.filter((task) => !task.aside || task.state !== "done");
    return { title: again ? `${title}, one level deeper` : title, about, state: state ?? settled, tasks: shown };
  });
  const ahead = status === "done" ? [] : outline.slice((begun.at(-1)?.place ?? -1) + 1).filter((one) => one.expected);
  return [...past, ...ahead.map(({ title, about }): Stage => ({ title, about, state: "ahead", tasks: [] }))];
}

function pause(task: Task): void {
  if (task.state === "working" || task.state === "waiting")
    Object.assign(task, { state: "paused", note: task.mishap ?? "Not finished" });
}
