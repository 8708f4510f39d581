/** Calendar dates are YYYY-MM-DD and belong to no time zone. */

/** The date on the user's own calendar at this instant. */
export function localDate(instant: Date): string {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}
