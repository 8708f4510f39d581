import { Hono } from "hono";
import type { DueReview } from "../../core/journal.js";
import { bulletsOr, Facts, type Html, Note, Tag } from "../../views/html/components.js";
import { renderCalendar } from "../../views/journal/calendar.js";
import { counted } from "../../views/meta/wording.js";
import { shorten } from "../../views/shorten.js";
import { allPlain } from "../../views/text.js";
import type { ServerEnv } from "../context.js";
import type { Service } from "../service.js";
import { Empty, Go } from "./controls.js";
import { show } from "./layout.js";
import { english } from "./words.js";

const MOST_SHOWN = 30;

function Review({ review }: { review: DueReview }): Html {
  const { id, decision, recommendation, successTest, breakers, reviewDate, daysOverdue: days } = allPlain(review);
  const isDue = days >= 0;
  const when = days === 0 ? "Today" : isDue ? `${counted(days, "day")} ago` : `In ${counted(-days, "day")}`;
  return (
    <li>
      <h3 class="title" dir="auto">
        <a href={`/runs/${id}`}>{shorten(decision, 200)}</a>
      </h3>
      <p class="byline">
        <span>{english.date(reviewDate)}</span> <Tag tone={isDue ? "warn" : undefined}>{when}</Tag>
      </p>
      {isDue && (
        <>
          <Facts
            rows={[
              ["The advice", recommendation && <bdi>{recommendation}</bdi>],
              ["It worked out if", successTest && <bdi>{successTest}</bdi>],
              ["Think again if", bulletsOr(breakers.map(({ signal }) => <bdi>{signal}</bdi>))],
            ]}
          />
          <p class="actions">
            <Go href={`/runs/${id}/outcome`}>Record the outcome</Go>
          </p>
        </>
      )}
    </li>
  );
}

function Reviews({ title, all }: { title: string; all: DueReview[] }): Html {
  return all.length === 0 ? null : (
    <>
      <h2 class="next">{title}</h2>
      <ul class="entries">
        {all.slice(0, MOST_SHOWN).map((review) => (
          <Review review={review} />
        ))}
      </ul>
      {all.length > MOST_SHOWN && <Note>The calendar file also has {all.length - MOST_SHOWN} later ones.</Note>}
    </>
  );
}

export function reviews(service: Service): Hono<ServerEnv> {
  return new Hono<ServerEnv>()
    .get("/reviews", async (c) => {
      const all = await service.due(c.var.caller, { all: true });
      const due = all.filter(({ daysOverdue }) => daysOverdue >= 0);
      return show(
        c,
        { title: "Reviews", place: "/reviews" },
        <>
          <h1>Reviews</h1>
          <p class="lede">
            Each verdict names a day on which to judge it.{" "}
            {all.length > 0 && <a href="/reviews.ics">Add these days to your calendar</a>}
          </p>
          {due.length === 0 && (
            <Empty title="Nothing is due">
              <p>When a decision’s day comes, it appears here until someone records what happened.</p>
            </Empty>
          )}
          <Reviews title="Due now" all={due} />
          <Reviews title="Still to come" all={all.filter(({ daysOverdue }) => daysOverdue < 0)} />
        </>,
      );
    })
    .get("/reviews.ics", async (c) => {
      const all = await service.due(c.var.caller, { all: true });
      // A calendar without events is not valid.
      if (all.length === 0) return c.redirect("/reviews", 303);
      return c.body(renderCalendar(all), 200, {
        "Content-Type": "text/calendar; charset=utf-8",
        "Content-Disposition": 'attachment; filename="reviews.ics"',
      });
    });
}
