import { Hono } from "hono";
import { type Html, Tag } from "../../views/html/components.js";
import { counted } from "../../views/meta/wording.js";
import { shorten } from "../../views/shorten.js";
import type { ServerEnv } from "../context.js";
import type { RunItem } from "../responses.js";
import type { Service } from "../service.js";
import { Empty, Go } from "./controls.js";
import { show, type Visit } from "./layout.js";
import { bylineOf } from "./words.js";

const PAGE = 20;
/** A search ranks all its matches anew for each page. */
const MOST_SEARCH_PAGES = 5;

interface Listing {
  runs: RunItem[];
  back: Record<string, string> | null;
  on: Record<string, string> | null;
}

function Standing({ run: { status, sealed } }: { run: RunItem }): Html {
  if (status === "done") return sealed ? <Tag tone="good">Verdict ready</Tag> : null;
  if (status === "running") return <Tag tone="good">Under way</Tag>;
  if (status === "queued") return <Tag>Queued</Tag>;
  if (status === "declined") return <Tag>No council held</Tag>;
  return <Tag tone="warn">{status === "stopped" ? "Stopped" : "Waiting for an agent"}</Tag>;
}

function Entry({ run, you }: { run: RunItem; you: string }): Html {
  return (
    <li>
      <h2 class="title" dir="auto">
        <a href={`/runs/${run.id}`}>{shorten(run.question, 130)}</a>
      </h2>
      {run.headline && run.headline !== run.question && <p dir="auto">{shorten(run.headline, 260)}</p>}
      <p class="byline">
        <span>{bylineOf(run, you)}</span>
        {["staged", "rounds"].includes(run.protocol) && <Tag>Committee</Tag>}
        <Standing run={run} />
      </p>
    </li>
  );
}

async function latest(service: Service, c: Visit): Promise<Listing> {
  const cursor = c.req.query("cursor") || undefined;
  const { runs, next } = await service.list(c.var.caller, { limit: PAGE, cursor });
  return { runs, back: cursor ? {} : null, on: next ? { cursor: next } : null };
}

async function matching(service: Service, c: Visit, q: string): Promise<Listing> {
  const page = Math.min(Math.max(Math.trunc(Number(c.req.query("page"))) || 1, 1), MOST_SEARCH_PAGES);
  const found = await service.search(c.var.caller, q, Math.min(page * PAGE + 1, MOST_SEARCH_PAGES * PAGE));
  const to = (number: number): Record<string, string> => ({ q, page: String(number) });
  return {
    runs: found.slice((page - 1) * PAGE, page * PAGE),
    back: page > 1 ? to(page - 1) : null,
    on: found.length > page * PAGE ? to(page + 1) : null,
  };
}

function Nothing({ q }: { q: string }): Html {
  return q ? (
    <Empty title="Nothing matches">
      <p>Search looks at questions, verdicts and outcomes. Try fewer words, or other ones.</p>
      <a href="/journal">Show every decision</a>
    </Empty>
  ) : (
    <Empty title="No decisions yet">
      <p>Each decision that you put to a council is kept here, with its verdict and what came of it.</p>
      <p class="actions">
        <Go href="/" primary>
          Write a decision
        </Go>
      </p>
    </Empty>
  );
}

export function journal(service: Service): Hono<ServerEnv> {
  return new Hono<ServerEnv>().get("/journal", async (c) => {
    const q = c.req.query("q")?.trim() ?? "";
    const { runs, back, on } = await (q ? matching(service, c, q) : latest(service, c));
    const due = q || back ? [] : await service.due(c.var.caller);
    const address = (query: Record<string, string>): string => `/journal?${new URLSearchParams(query)}`;
    return show(
      c,
      { title: "Journal", place: "/journal" },
      <>
        <h1>Journal</h1>
        {due.length > 0 && (
          <p class="notice calm">
            <a href="/reviews">{counted(due.length, "decision")}</a> {due.length === 1 ? "is" : "are"} due for review.
          </p>
        )}
        {(q || runs.length > 0) && (
          <search>
            <form class="search" action="/journal">
              <input
                class="entry"
                type="search"
                name="q"
                dir="auto"
                aria-label="Search the journal"
                placeholder="Questions, verdicts and outcomes"
                value={q}
              />
              <button type="submit">Search</button>
            </form>
          </search>
        )}
        {runs.length === 0 ? (
          <Nothing q={q} />
        ) : (
          <ul class="entries">
            {runs.map((run) => (
              <Entry run={run} you={c.var.caller.name} />
            ))}
          </ul>
        )}
        {(back || on) && (
          <nav class="pager" aria-label="Pages">
            {back ? <Go href={address(back)}>{q ? "Better matches" : "Newest"}</Go> : <span />}
            {on && <Go href={address(on)}>{q ? "More matches" : "Older"}</Go>}
          </nav>
        )}
      </>,
    );
  });
}
