/** Puts text from a user, a document or a model inside delimiters that it cannot close or forge. */
export function quoted(name: string, text: string): string {
  const defuse = (value: string): string => value.replace(/<(?=[\s/]{0,20}quoted)/giu, "‹");
  return `<quoted name=${defuse(JSON.stringify(name)).replaceAll(">", "›")}>\n${defuse(text)}\n</quoted>`;
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** A heading with its list, or nothing for an empty list. */
export function listed(heading: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `${heading}:\n${bullets(items)}`;
}

export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
