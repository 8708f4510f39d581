import type { Handler } from "hono";
import type { Child } from "hono/jsx";
import type { JournalEntry } from "../../../core/journal.js";
import { type Html, Note } from "../../../views/html/components.js";
import { allPlain } from "../../../views/text.js";
import type { ServerEnv } from "../../context.js";
import type { Problem } from "../../problem.js";
import type { RunView } from "../../responses.js";
import type { Service } from "../../service.js";
import type { Asset } from "../assets.js";
import { show, type Visit } from "../layout.js";
import { bylineOf } from "../words.js";

/** A run whose verdict the caller may see. */
export type Decided = RunView & { entry: JournalEntry };

const TABS = { verdict: "Verdict", "follow-ups": "Follow-ups", outcome: "Outcome", revisit: "Revisit" };
type Tab = keyof typeof TABS;

/** Only a council takes questions, and a committee's meeting is not revisited. */
function tabsOf({ protocol, entry }: Decided): Tab[] {
  if (protocol === "council") return ["verdict", "follow-ups", "outcome", "revisit"];
  return entry.source === "committee" ? ["verdict", "outcome"] : ["verdict", "outcome", "revisit"];
}

export function Tabs({ run, current }: { run: Decided; current: Tab }): Html {
  return (
    <nav class="tabs" aria-label="This decision">
      {tabsOf(run).map((tab) => (
        <a
          href={`/runs/${run.id}${tab === "verdict" ? "" : `/${tab}`}`}
          aria-current={tab === current ? "page" : undefined}
        >
          {TABS[tab]}
        </a>
      ))}
    </nav>
  );
}

/** A handler for one tab. A run that has no such tab, or whose verdict is still sealed, goes to its own page. */
export function withDecision(
  service: Service,
  tab: Tab,
  handle: (c: Visit, run: Decided) => Response | Promise<Response>,
): Handler<ServerEnv> {
  return async (c) => {
    const { entry, ...view } = allPlain(await service.read(c.var.caller, c.req.param("id") ?? "", { reveal: false }));
    const run = entry && { ...view, entry };
    return run && tabsOf(run).includes(tab) ? handle(c, run) : c.redirect(`/runs/${view.id}`, 303);
  };
}

interface TabFrame {
  run: Decided;
  tab: Tab;
  needs?: Asset[];
  status?: Problem["status"];
}

export function showTab(c: Visit, { run, tab, needs, status }: TabFrame, body: Child): Response {
  return show(
    c,
    { title: `${TABS[tab]}: ${run.entry.decision}`, needs, status },
    <>
      <Tabs run={run} current={tab} />
      <header class="heading">
        <h1 class="asked" dir="auto">
          {run.entry.decision}
        </h1>
        <Note>{bylineOf(run, c.var.caller.name)}</Note>
      </header>
      {body}
    </>,
  );
}
