import { ar } from "./ar.js";
import { de } from "./de.js";
import { en, type Wording } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";
import { ja } from "./ja.js";

export type { Wording };

const WORDINGS = new Map<string, Wording>(Object.entries({ en, de, fr, es, ja, ar }));
const RIGHT_TO_LEFT = new Set(["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm"]);

/** How to address a reader: fixed wording and figures in their language, or else in English. */
export interface Voice {
  /** The language of the content, as a valid tag. */
  lang: string;
  dir: "ltr" | "rtl";
  words: Wording;
  number(value: number): string;
  /** Of a value from 0 to 100. */
  percent(value: number): string;
  share(part: number, whole: number): string;
  dollars(value: number): string;
  date(iso: string): string;
  list(items: readonly string[]): string;
}

function localeOf(tag: string): Intl.Locale {
  try {
    return new Intl.Locale(tag.trim().replaceAll("_", "-"));
  } catch {
    // A model wrote the tag.
    return new Intl.Locale("en");
  }
}

export function voiceFor(language: string): Voice {
  const locale = localeOf(language);
  const words = WORDINGS.get(locale.language) ?? en;
  const tag = words === en ? "en-GB" : locale.baseName;
  // Latin digits, as in the models' own text and in option ids.
  const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
    new Intl.NumberFormat(tag, { numberingSystem: "latn", ...options }).format;
  const [small, large] = [numbers({ maximumSignificantDigits: 3 }), numbers({ maximumFractionDigits: 0 })];
  const percent = numbers({ style: "percent" });
  const currency = { style: "currency", currency: "USD" } as const;
  const [cents, lessThanCents] = [numbers(currency), numbers({ ...currency, maximumSignificantDigits: 2 })];
  const dates = new Intl.DateTimeFormat(tag, { dateStyle: "long", timeZone: "UTC", numberingSystem: "latn" });
  const lists = new Intl.ListFormat(tag);
  const number = (value: number): string => (Math.abs(value) < 100 ? small(value || 0) : large(value));
  return {
    lang: locale.baseName,
    dir: RIGHT_TO_LEFT.has(locale.maximize().script ?? "") ? "rtl" : "ltr",
    words,
    number,
    percent: (value) => percent(value / 100),
    share: (part, whole) => words.outOf(number(part), number(whole)),
    dollars: (value) => (value > 0 && value < 0.01 ? lessThanCents(value) : cents(value)),
    date: (iso) => (Number.isNaN(Date.parse(iso)) ? iso : dates.format(new Date(iso))),
    list: (items) => lists.format(items),
  };
}
