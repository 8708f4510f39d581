import cliTruncate from "cli-truncate";
import type { RunEvent } from "../core/events.js";
import type { Seating } from "../core/log.js";
import type { Notice, TokenUsage } from "../core/model.js";
import { pad, paint, type Style } from "./screen.js";
import { shorten } from "./shorten.js";
import { describeEstimate } from "./spend.js";
import { seatNameFrom, stepTitle } from "./step-keys.js";
import { oneLine } from "./text.js";
import { en } from "./wording/en.js";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TITLE_COLUMNS = 36;
/** How often a plain log repeats a notice that keeps changing, such as a download. */
const REPEAT_MILLISECONDS = 10_000;

interface Tokens {
  count: number;
  estimated: boolean;
}

interface Working {
  since: number;
  tokens: Tokens;
  note: string;
  retryAt: number;
}

/** Turns a run's events into lines that stay, and a frame of what is under way. It does no output itself. */
export class ProgressBoard {
  readonly #look: { live: boolean; colour: boolean };
  readonly #working = new Map<string, Working>();
  readonly #topics = new Map<string, { message: string; printed: boolean; printedAt: number }>();
  readonly #total: Tokens = { count: 0, estimated: false };
  #startedAt: number | undefined;

  constructor(look: { live: boolean; colour: boolean }) {
    this.#look = look;
  }

  /** The lines that this event adds for good. */
  take(event: RunEvent, now: number): string[] {
    this.#startedAt ??= now;
    if (event.type === "notice") return this.#notice(event, now);
    const lines = this.#linesFor(event, now);
    return lines.length > 0 ? [...this.#flushTopics(), ...lines] : lines;
  }

  /** What is under way, in no more room than the terminal has. */
  frame(now: number, columns: number, rows: number): string[] {
    const spinner = this.#paint(SPINNER.charAt(Math.floor(now / 120) % SPINNER.length), "cyan");
    const steps = [...this.#working].map(([step, { since, tokens, note, retryAt }]) => {
      const wait = retryAt > now ? `next try in ${duration(retryAt - now + 999)}: ` : "";
      return row(step, duration(now - since), tokenCount(tokens), wait + note);
    });
    const lines = [...[...this.#topics.values()].map(({ message }) => message), ...steps];
    if (lines.length === 0) return [];
    const total = [duration(now - (this.#startedAt ?? now)), tokenCount(this.#total)].filter(Boolean).join(", ");
    return [
      ...lines.slice(0, Math.max(1, rows - 3)).map((line) => `${spinner} ${truncate(line, columns - 3)}`),
      this.#paint(truncate(`  ${total} so far`, columns - 1), "dim"),
    ];
  }

  /** Ends what is under way, and returns what must not be lost with the frame. */
  settle(): string[] {
    this.#working.clear();
    return this.#flushTopics();
  }

  #linesFor(event: Exclude<RunEvent, { type: "notice" }>, now: number): string[] {
    if (event.type === "started") {
      const title = `${event.resumed ? "Resuming council" : "Council"} ${oneLine(event.id)}`;
      return [this.#paint(title, "bold"), ...seatingLines(event.seating).map(oneLine)];
    }
    if (event.type === "estimate") return [oneLine(describeEstimate(event.estimate))];
    if (event.type === "checked") add(this.#total, event.usage);
    // The command itself says why a run stopped and how to resume it.
    if (event.type === "stopped") this.#working.clear();
    if (!("step" in event) || event.type === "reopened") return [];

    const known = this.#working.get(event.step);
    const work = known ?? { since: now, tokens: { count: 0, estimated: false }, note: "", retryAt: 0 };
    const title = oneLine(stepTitle(event.step, en));
    const warn = (text: string): string[] => [
      `${this.#mark("!", "warning", "yellow")} ${title}: ${shorten(text, 300)}`,
    ];
    switch (event.type) {
      case "asked":
        this.#working.set(event.step, {
          ...work,
          retryAt: 0,
          note: event.attempt > 1 ? `attempt ${event.attempt}` : "",
        });
        return this.#look.live || known
          ? []
          : [`${this.#mark("", "asking", "dim")} ${title} (${oneLine(event.model)})`];
      case "replied":
      case "failed":
        add(work.tokens, event.usage);
        add(this.#total, event.usage);
        return event.type === "failed" ? warn(event.message) : [];
      case "waiting":
        this.#working.set(event.step, { ...work, note: oneLine(event.reason), retryAt: now + event.milliseconds });
        return this.#look.live ? [] : warn(`waiting ${duration(event.milliseconds + 999)} to try again`);
      case "faulted":
        return warn(`answer ${event.attempt} was not accepted. ${event.problems.join(" ")}`);
      case "answered": {
        this.#working.delete(event.step);
        const time = known ? duration(now - work.since) : "";
        return [`${this.#mark("✓", "done", "green")} ${row(event.step, time, tokenCount(work.tokens), "")}`];
      }
      case "dropped":
        this.#working.delete(event.step);
        return [
          `${this.#mark("✗", "dropped", "red")} ${title}: ${en.notices.causes[event.cause]}. ${shorten(event.reason, 300)}`,
        ];
    }
  }

  #notice({ topic, message: raw }: Notice, now: number): string[] {
    const message = oneLine(raw);
    if (topic === undefined) return [...this.#flushTopics(), message];
    const last = this.#topics.get(topic)?.printedAt ?? Number.NEGATIVE_INFINITY;
    const printed = !this.#look.live && now - last >= REPEAT_MILLISECONDS;
    this.#topics.set(topic, { message, printed, printedAt: printed ? now : last });
    return printed ? [message] : [];
  }

  /** The last word on each topic. */
  #flushTopics(): string[] {
    const lines = [...this.#topics.values()].filter(({ printed }) => !printed).map(({ message }) => message);
    this.#topics.clear();
    return lines;
  }

  #mark(symbol: string, word: string, style: Style): string {
    return this.#look.live ? this.#paint(symbol, style) : pad(word, 7);
  }

  #paint(text: string, style: Style): string {
    return paint(text, style, this.#look);
  }
}

function seatingLines({ chair, models, seats }: Seating): string[] {
  const own = Object.entries(seats).map(([seat, model]) => `${seatNameFrom(seat)}: ${model}`);
  if (own.length === 0 && models.every((model) => model === chair)) return [`Every seat: ${chair}`];
  return [`Seats: ${(models.length ? models : [chair]).join(", ")}`, ...own, `Chair: ${chair}`];
}

function row(step: string, time: string, tokens: string, note: string): string {
  const title = pad(oneLine(stepTitle(step, en)), TITLE_COLUMNS);
  return [title, time.padStart(7), tokens ? tokens.padStart(14) : "", note].filter(Boolean).join("  ").trimEnd();
}

function truncate(line: string, columns: number): string {
  return cliTruncate(line, Math.max(1, columns));
}

function add(tokens: Tokens, usage: TokenUsage | null): void {
  tokens.count += usage ? usage.input + usage.output : 0;
  tokens.estimated ||= usage?.estimated ?? false;
}

function tokenCount({ count, estimated }: Tokens): string {
  return count > 0 ? `${estimated ? "~" : ""}${count.toLocaleString("en")} tokens` : "";
}

function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${String(seconds % 60).padStart(2, "0")}s`;
}
