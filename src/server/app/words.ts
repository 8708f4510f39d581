import { localDate } from "../../core/dates.js";
import { plain } from "../../views/text.js";
import { voiceFor } from "../../views/wording/index.js";
import type { RunItem } from "../responses.js";

/** The app speaks English. A report inside it keeps the language of its decision. */
export const english = voiceFor("en");

export const dayOf = (instant: string): string => english.date(localDate(new Date(instant)));

export const RESULTS = {
  success: { label: "It worked out", note: "Scored as a success" },
  partial: { label: "It partly worked out", note: "Scored as half a success" },
  failure: { label: "It did not work out", note: "Scored as a failure" },
  void: { label: "It no longer applies", note: "Events overtook it, so nobody is scored" },
};

export function askerOf({ askedBy }: Pick<RunItem, "askedBy">, you: string): string {
  return askedBy ? `Asked by ${askedBy === you ? "you" : askedBy}` : "Asked";
}

export const bylineOf = (run: RunItem, you: string): string => `${askerOf(run, you)} on ${dayOf(run.startedAt)}`;

const FOR_THE_APP: [flag: RegExp, words: string][] = [
  [/,? or --budget none/g, ""],
  [/--budget (\d[\d.]*\d|\d)/g, "a spending limit of $$$1"],
  [/--budget none with --max-tokens/g, "no spending limit"],
  [/--mode (\w+)/g, "the $1 mode"],
  [/pass the rest with --context/g, "attach the rest as a document"],
  [/ \(--model\)/g, ""],
];

/** The library's messages name the command's flags, where the app has fields. */
export function withoutFlags(message: string): string {
  return FOR_THE_APP.reduce((text, [flag, words]) => text.replace(flag, words), plain(message));
}
