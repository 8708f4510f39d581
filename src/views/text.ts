import { stripVTControlCharacters } from "node:util";

/** Control characters but tab and line feed, and the bidi controls that reorder the text around them. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that can only be read: no terminal escapes, control characters or bidi overrides. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(CONTROLS, "");
}

/** A copy of a JSON value with every string made plain, so that a view cannot forget one. */
export function allPlain<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, item) => (typeof item === "string" ? plain(item) : item));
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, " ").trim();
}

export function paragraphsOf(text: string): string[] {
  return text
    .split(/\n[^\S\n]*\n/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
}

/** `wouldChangeMind` and `would-change-mind` become "Would change mind". */
export function humanise(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/[-_]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The address, if it is one that is safe to link to. */
export function webAddress(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && ["http:", "https:"].includes(url.protocol) ? url : null;
}
