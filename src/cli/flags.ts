import { type Command, InvalidArgumentError } from "commander";
import type { RunOptions } from "../library/options.js";

export interface JsonFlag {
  json?: boolean;
}

export interface RunFlags extends JsonFlag {
  model?: string[];
  chairModel?: string;
  seatModel?: Record<string, string>;
  budget?: number | "none";
  maxTokens?: number | "none";
  out?: string;
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(value: string): number {
  if (/^-?\d{1,15}$/.test(value.trim())) return Number(value);
  throw new InvalidArgumentError("Give a whole number.");
}

/** Commander turns a null into an empty text, so "none" stays a word until `runOptionsFrom`. */
export function dollars(value: string): number | "none" {
  if (value.trim().toLowerCase() === "none") return "none";
  const amount = value.trim().replace(/^\$/, "");
  if (/^(\d+(\.\d*)?|\.\d+)$/.test(amount)) return Number(amount);
  throw new InvalidArgumentError("Give US dollars with a decimal point, such as 2.50, or none.");
}

export function tokens(value: string): number | "none" {
  if (value.trim().toLowerCase() === "none") return "none";
  if (/^(\d{1,15}|\d{1,3}([,_]\d{3}){1,4})$/.test(value.trim())) return Number(value.replace(/[,_]/g, ""));
  throw new InvalidArgumentError("Give a whole number of tokens, such as 200000, or none.");
}

function seatAndModel(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, seat, model] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (seat && model) return { ...earlier, [seat]: model };
  throw new InvalidArgumentError("Write SEAT=MODEL, such as red-team=ollama:qwen3:4b.");
}

export function withJson(command: Command): Command {
  return command.option("--json", "print the result as JSON");
}

/** The flags of every command that calls models. */
export function withRunFlags(command: Command): Command {
  return withJson(
    command
      .option("--model <id>", "provider:model; repeat it and the seats take them in turn", repeatable)
      .option("--chair-model <id>", "the model that frames and chairs (default: the first --model)")
      .option("--seat-model <seat=id>", "give one seat its own model (repeatable)", seatAndModel)
      .option("--budget <usd>", "stop before any call that could take the cost past this; none lifts a budget", dollars)
      .option("--max-tokens <n>", "the same for tokens in and out, which needs no price", tokens)
      .option("--out <dir>", "the folder for the report and the transcript"),
  );
}

export function runOptionsFrom({ model, chairModel, seatModel, budget, maxTokens, out }: RunFlags): RunOptions {
  return {
    model,
    chairModel,
    seatModels: seatModel,
    budget: budget === "none" ? null : budget,
    maxTokens: maxTokens === "none" ? null : maxTokens,
    out,
  };
}
