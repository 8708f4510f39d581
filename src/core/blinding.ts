import { createHash } from "node:crypto";

/** The same seed and names give the same order, whatever order they came in. */
export function seededOrder<Item>(items: readonly Item[], seed: number, nameOf: (item: Item) => string): Item[] {
  const rankOf = (item: Item): number =>
    createHash("sha256")
      .update(`${seed}:${nameOf(item)}`)
      .digest()
      .readUIntBE(0, 6);
  return items.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/**
 * Everyone's work but the reader's own. Each reader starts just after itself on one shuffled circle,
 * so no two orders are the same and every author stands in every place exactly once.
 */
export function othersInOrder<Item extends { seat: string }>(
  items: readonly Item[],
  reader: string,
  seed: number,
): Item[] {
  const circle = seededOrder(items, seed, (item) => item.seat);
  const own = circle.findIndex((item) => item.seat === reader);
  return [...circle.slice(own + 1), ...circle.slice(0, Math.max(own, 0))];
}

const MODEL_FAMILIES = [
  ...["Claude", "Anthropic", "Sonnet", "Opus", "Haiku", "ChatGPT", "GPT", "OpenAI", "Gemini", "Gemma", "DeepMind"],
  ...["Llama", "Qwen", "Mistral", "DeepSeek", "Grok", "Kimi", "SmolLM"],
];

const REMOVED = "[name removed]";
const NAME_START = "(?<![\\p{Script=Latin}\\p{N}])";
const NAME_END = "(?:[- ]?\\d[\\w.-]*\\w|[- ]?\\d)?(?![\\p{Script=Latin}\\p{N}])";

export function namesOfModels(ids: readonly string[]): string[] {
  // A bare name such as "trial" or "test" is an ordinary word; one with a version in it is not.
  const versioned = ids.map((id) => id.slice(id.indexOf(":") + 1)).filter((name) => /\d/.test(name));
  return [...ids, ...versioned, ...MODEL_FAMILIES];
}

function patternFor(name: string): string {
  const words = name.split(/[\s_-]+/).filter(Boolean);
  return words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("[\\s_-]?");
}

/**
 * Returns a function that takes authors' names out of prose. A name that the matter itself uses
 * ("Claude or Gemini for our product?") has to stay readable, so it goes only from a phrase
 * that opens a sentence, which is where authors introduce themselves.
 */
export function scrubberFor(names: readonly string[], matter: string): (text: string) => string {
  const patterns = names
    .toSorted((a, b) => b.length - a.length)
    .map(patternFor)
    .filter(Boolean);
  const anyOf = (choices: string[]): string => `${NAME_START}(?:${choices.join("|") || "(?!)"})${NAME_END}`;
  // The bare name is tried first, because a pattern with the scripts around it takes a millisecond to compile.
  const inMatter = patterns.filter((pattern) =>
    [pattern, anyOf([pattern])].every((form) => new RegExp(form, "iu").test(matter)),
  );
  const anywhere = new RegExp(anyOf(patterns.filter((pattern) => !inMatter.includes(pattern))), "giu");
  const opening = new RegExp(
    `((?:^|[.!?。\\n])[^.!?。\\n,:]{0,16}?)${anyOf(inMatter)}(?=[^.!?。\\n,:]{0,8}[,:、])`,
    "giu",
  );
  return (text) => text.replace(anywhere, REMOVED).replace(opening, `$1${REMOVED}`);
}
