/**
 * JSON escapes the first block of control characters but not the second, which terminals obey too.
 * This also escapes line separators and U+FFFD, which in a file then always means damage.
 */
export function inertJson(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\u2028\u2029\ufffd]/g, escaped);
}
