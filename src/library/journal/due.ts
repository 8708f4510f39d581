import { resolve } from "node:path";
import { localDate } from "../../core/dates.js";
import type { DueReview } from "../../core/journal.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";

const DAY_MS = 86_400_000;
const END_OF_TIME = "9999-12-31";

/** Decisions whose review date has come, the longest overdue first. With `all`, those still to come follow. */
export function dueReviews(options: CommonOptions & { all?: boolean } = {}): Promise<DueReview[]> {
  return withWorkspace(options, async ({ store }) => {
    const today = localDate(new Date());
    const decisions = await store.readDecisions(await store.awaitingReview(options.all ? END_OF_TIME : today));
    return decisions.map(({ entry: { id, decision, recommendation, successTest, breakers, ...entry } }) => {
      const reviewDate = entry.reviewDate ?? today;
      const daysOverdue = (Date.parse(today) - Date.parse(reviewDate)) / DAY_MS;
      return { id, decision, recommendation, successTest, breakers, reviewDate, daysOverdue };
    });
  });
}

/** Writes every open review, past or to come, to an iCalendar file. With none there is no file: it would not be valid. */
export async function writeCalendar(
  path: string,
  options: CommonOptions = {},
): Promise<{ file: string | null; reviews: number }> {
  const reviews = await dueReviews({ ...options, all: true });
  if (reviews.length === 0) return { file: null, reviews: 0 };
  const { renderCalendar } = await import("../../views/journal/calendar.js");
  const { writeWhole } = await import("./export.js");
  const file = resolve(options.cwd ?? ".", path);
  await writeWhole(file, [renderCalendar(reviews)]);
  return { file, reviews: reviews.length };
}

export function countDue(options: CommonOptions = {}): Promise<number> {
  return withWorkspace(options, async ({ store }) => (await store.awaitingReview(localDate(new Date()))).length);
}
