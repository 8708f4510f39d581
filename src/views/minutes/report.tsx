import type { CommitteeRecord } from "../../core/record/committee.js";
import { Contents, type Html, type Part, Sections } from "../html/components.js";
import { Notices } from "../html/envelope.js";
import type { Content } from "../html/page.js";
import { meetingChange } from "../report/change.js";
import { changeParts } from "../report/change-section.js";
import { REPORT_STYLE } from "../report/style.js";
import { shorten } from "../shorten.js";
import { about, evidence, members, personaChecks } from "./annex.js";
import { masthead, minority, resolution } from "./outcome.js";
import { critique, discussion, facts, movement, options, positions } from "./proceedings.js";
import { dissentHeading, readMinutes } from "./reading.js";

export const MINUTES_STYLE = `
.recommendation + .facts { margin-top: 1.4rem; }
.undecided { background: var(--warn-wash); border-color: var(--warn); }
.undecided .pick { color: var(--warn); }
.statement blockquote + .soft { margin-top: .6rem; }
.movement { padding: 0; list-style: none; }
.movement > li { display: grid; grid-template-columns: 10.5rem 1fr; gap: 0 1rem; margin: 0; padding: .8rem 0; border-top: 1px solid var(--rule); }
.movement > li:first-child { border: 0; }
.movement .path { margin-top: .3rem; font-variant-numeric: tabular-nums; }
.movement .prose + .soft { margin-top: .4rem; }
@media screen and (max-width: 40rem) { .movement > li { display: block; } }
`;

/** The resolution and the minority, then how they came about. */
export function minutesContent(record: CommitteeRecord, afterHeading: Html): Content {
  const minutes = readMinutes(record);
  const { words, say } = minutes;
  const parts: Part[] = [
    { id: "options", title: say.options, body: options(minutes) },
    ...changeParts(minutes, meetingChange(record)),
    { id: "movement", title: say.movement, body: movement(minutes) },
    { id: "discussion", title: say.discussion, body: discussion(minutes) },
    { id: "critique", title: words.stages.critique, body: critique(minutes) },
    { id: "facts", title: say.facts, body: facts(minutes) },
    { id: "positions", title: say.positions, body: positions(minutes) },
    { id: "members", title: say.members, body: members(minutes) },
    { id: "checks", title: say.checks, body: personaChecks(minutes) },
    { id: "evidence", title: words.evidence.heading, body: evidence(minutes) },
    { id: "about", title: say.about, body: about(minutes) },
  ];
  const body = (
    <>
      <Notices record={record} voice={minutes} />
      {masthead(minutes)}
      {afterHeading}
      <Sections
        parts={[
          { id: "verdict", title: say.resolution, body: resolution(minutes) },
          { id: "dissent", title: dissentHeading(minutes), body: minority(minutes) },
        ]}
      />
      <Contents parts={parts} />
      <Sections parts={parts} />
    </>
  );
  return { title: shorten(record.brief.decision, 160), voice: minutes, style: REPORT_STYLE + MINUTES_STYLE, body };
}
