/**
 * Neither database keeps a NUL or half of a surrogate pair in text. Each travels as U+FFFF, which is no character,
 * and four hex digits.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: NUL is what it looks for
const UNSTORABLE = /[\u0000\uffff\p{Surrogate}]/gu;
const ESCAPED = /\uffff([\da-f]{4})/g;

export function escapeParameters(parameters: readonly unknown[]): unknown[] {
  return parameters.map((value) =>
    typeof value === "string"
      ? value.replace(UNSTORABLE, (unit) => `\uffff${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      : value,
  );
}

/** Changes the rows in place. */
export function unescapeRows<Row>(rows: Row[]): Row[] {
  for (const row of rows as Record<string, unknown>[]) {
    for (const [column, value] of Object.entries(row)) {
      if (typeof value !== "string") continue;
      row[column] = value.replace(ESCAPED, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    }
  }
  return rows;
}
