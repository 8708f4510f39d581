import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../core/errors.js";
import type { JournalEntry } from "../../core/journal.js";
import { lines } from "../../core/prompt.js";
import type { OutcomeReport } from "../../journal/outcome.js";
import { type JsonFlag, withJson } from "../flags.js";
import { askUser, isInteractive, printJson, say, warn } from "../io.js";
import { textFrom } from "./ask.js";

function numbersIn(text: string): number[] | null {
  const parts = text
    .normalize("NFKC")
    .split(/[\s,;、]+/)
    .filter(Boolean);
  return parts.every((part) => /^\d{1,4}$/.test(part)) ? parts.map(Number) : null;
}

function numbers(value: string, earlier: number[] = []): number[] {
  const given = numbersIn(value);
  if (given) return [...earlier, ...given];
  throw new InvalidArgumentError('Give the numbers that "council show" lists, such as 1,3.');
}

/** Asks until the answer can be read. Enter or Ctrl-D skips the question. */
async function askFor<Value>(question: string, read: (answer: string) => Value): Promise<Value | undefined> {
  for (;;) {
    const [answer = ""] = await askUser([question]);
    if (answer.trim() === "") return undefined;
    try {
      return read(answer.trim());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      await warn(error.message);
    }
  }
}

/** Which of a list came about, and which did not. Skipping says neither. */
async function askWhich(what: string, verb: string, items: string[]): Promise<[number[], number[]]> {
  const { marksIn } = await import("../../journal/outcome.js");
  const { numbered } = await import("../../views/journal/text.js");
  if (items.length === 0) return [[], []];
  await warn(`\n${numbered(`The ${what}s`, items)}`);
  const named = await askFor(`Which ${verb}? Numbers, or "none".`, (answer) => {
    const given = /^(none|no|0)$/i.test(answer) ? [] : numbersIn(answer);
    if (!given) throw new InputError('Give numbers such as 1,3, or "none".');
    return marksIn(what, items.length, given).map(([index]) => index + 1);
  });
  return named ? [named, items.map((_, index) => index + 1).filter((one) => !named.includes(one))] : [[], []];
}

async function interview(entry: JournalEntry): Promise<OutcomeReport> {
  const { choiceIn, resultIn } = await import("../../journal/outcome.js");
  const { describeOptions } = await import("../../views/journal/text.js");
  await warn(lines(entry.decision, "Enter skips a question.\n", describeOptions(entry)));
  const how = entry.options.length > 0 ? " A letter, or your own words if it was something else." : "";
  const chose = await askFor(`What did you do?${how}`, (answer) => choiceIn(entry, answer) && answer);
  await warn(entry.successTest ? `\nIt worked out if: ${entry.successTest}` : "");
  const short: Record<string, string> = { s: "success", p: "partial", f: "failure", v: "void" };
  const result = await askFor(
    "How did it go? (s)uccess, (p)artial, (f)ailure, or (v)oid if it cannot be judged.",
    (answer) => resultIn(answer.length === 1 ? (short[answer.toLowerCase()] ?? answer) : answer),
  );
  const [failed, held] = await askWhich("assumption", "failed", entry.assumptions);
  const signals = entry.breakers.map(({ signal }) => signal);
  const [fired, notFired] = await askWhich("breaker", "fired", signals);
  await warn("");
  const note = await askFor("What should a later council know?", (answer) => answer);
  return { chose, result, held, failed, fired, notFired, note };
}

export function addOutcome(program: Command): void {
  withJson(program.command("outcome").description("record what happened; with only an id, it asks you"))
    .argument("<id>")
    .argument("[note...]", "in your own words, or - to read it from standard input")
    .option("--result <result>", "success, partial, failure or void")
    .option("--chose <option>", 'its letter or label, "advised", or "other: what you did instead"')
    .option("--held <numbers>", 'assumptions that held, as "council show" numbers them', numbers)
    .option("--failed <numbers>", "assumptions that failed", numbers)
    .option("--fired <numbers>", "breakers that fired", numbers)
    .option("--not-fired <numbers>", "breakers that did not", numbers)
    .action(async (id: string, words: string[], { json, ...flags }: JsonFlag & OutcomeReport) => {
      const { getDecision, recordOutcome } = await import("../../library/journal/decisions.js");
      const { describeRecorded } = await import("../../views/journal/text.js");
      const guided = words.length === 0 && Object.keys(flags).length === 0 && isInteractive();
      const report = guided
        ? await interview((await getDecision(id)).entry)
        : { ...flags, note: await textFrom(words) };
      const recorded = await recordOutcome(id, report);
      if (json) printJson({ id: recorded.entry.id, outcome: recorded.outcome, outcomes: recorded.outcomes });
      else await say(describeRecorded(recorded, { result: "--result", chose: "--chose" }));
    });
}
