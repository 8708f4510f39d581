import { localDate } from "../../core/dates.js";
import { voiceFor } from "../../views/wording/index.js";

/** The app speaks English. A report inside it keeps the language of its decision. */
export const english = voiceFor("en");

export const dayOf = (instant: string): string => english.date(localDate(new Date(instant)));

export const RESULTS = {
  success: { label: "It worked out", note: "Scored as a success" },
  partial: { label: "It partly worked out", note: "Scored as half a success" },
  failure: { label: "It did not work out", note: "Scored as a failure" },
  void: { label: "It no longer applies", note: "Events overtook it, so nobody is scored" },
};

export function bylineOf({ askedBy, startedAt }: { askedBy: string | null; startedAt: string }, you: string): string {
  return `Asked${askedBy ? ` by ${askedBy === you ? "you" : askedBy}` : ""} on ${dayOf(startedAt)}`;
}
