import { bulletsOr, Facts, Note, Prose } from "../../../views/html/components.js";
import { reportContent } from "../../../views/report.js";
import { allPlain } from "../../../views/text.js";
import type { Problem } from "../../problem.js";
import { Refusal } from "../controls.js";
import { show, type Visit } from "../layout.js";
import { PickBeside } from "../run/own-pick.js";
import { askerOf, RESULTS } from "../words.js";
import { type Decided, showTab, Tabs } from "./frame.js";

/** The claude-council skill's log holds a recommendation and little else. */
function showImported(c: Visit, run: Decided): Response {
  const { recommendation, level, dissent, source } = run.entry;
  return showTab(
    c,
    { run, tab: "verdict" },
    <>
      <Facts
        rows={[
          ["Recommendation", <Prose foreign text={recommendation} />],
          ["Confidence", level],
          ["Dissent", bulletsOr(dissent.map(({ words }) => <bdi>{words}</bdi>))],
        ]}
      />
      <Note>This decision was imported ({source}), and came without a report.</Note>
    </>,
  );
}

export function showVerdict(c: Visit, run: Decided, problem?: Problem): Response {
  const { id, record, outcome, entry } = run;
  if (record?.status !== "done") return showImported(c, allPlain(run));
  const you = c.var.caller.name;
  const ours = (
    <div lang="en" dir="ltr">
      <p class="byline">
        {run.askedBy && <span>{askerOf(run, you)}</span>}
        {entry.revisits && <a href={`/runs/${entry.revisits}`}>The earlier verdict</a>}
        {outcome?.result && <a href={`/runs/${id}/outcome`}>{RESULTS[outcome.result].label}</a>}
        <a href={`/api/runs/${id}/report`} download={`council-report-${id}.html`}>
          Download the {entry.source === "committee" ? "minutes" : "report"}
        </a>
        <a href={`/api/runs/${id}/transcript`} download={`council-transcript-${id}.md`}>
          Download the transcript
        </a>
      </p>
      <PickBeside run={run} you={you} />
    </div>
  );
  const { title, voice, body } = reportContent(record, ours);
  return show(
    c,
    { title, needs: ["report.css"], status: problem?.status },
    <>
      <Tabs run={run} current="verdict" />
      <Refusal problem={problem} />
      <article lang={voice.lang} dir={voice.dir}>
        {body}
      </article>
    </>,
  );
}
