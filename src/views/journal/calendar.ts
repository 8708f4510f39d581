import ical, { ICalEventTransparency } from "ical-generator";
import { addDays } from "../../core/dates.js";
import type { DueReview } from "../../core/journal.js";
import { listed, paragraphs } from "../../core/prompt.js";
import { shorten } from "../shorten.js";
import { plain } from "../text.js";

/** One all-day event for each review. Its id is stable, so that a calendar given the file twice has it once. */
export function renderCalendar(reviews: readonly DueReview[]): string {
  const calendar = ical({ prodId: "//decision-council//reviews//EN" });
  for (const { id, decision, recommendation, successTest, breakers, reviewDate } of reviews) {
    const description = paragraphs(
      decision,
      `Advice: ${recommendation}`,
      successTest && `It worked out if: ${successTest}`,
      listed(
        "Think again if",
        breakers.map(({ signal }) => signal),
      ),
      `council outcome ${id}`,
    );
    calendar.createEvent({
      id: `${id}@decision-council`,
      allDay: true,
      start: new Date(reviewDate),
      end: new Date(addDays(reviewDate, 1)),
      summary: `Review: ${shorten(decision, 120)}`,
      description: plain(description),
      transparency: ICalEventTransparency.TRANSPARENT,
    });
  }
  return `${calendar.toString().trimEnd()}\r\n`;
}
