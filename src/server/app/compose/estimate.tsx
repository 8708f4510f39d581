import type { Range } from "../../../core/estimate.js";
import { TRIAL_MODEL } from "../../../core/model.js";
import type { Preview } from "../../../library/preview.js";
import { bulletsOr, Code, Facts, Figures, type Html, Notice } from "../../../views/html/components.js";
import { allPlain } from "../../../views/text.js";
import { english, withoutFlags } from "../words.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 }).format;

function span({ low, high }: Range, format: (value: number) => string): string {
  return [...new Set([format(low), format(high)])].join(" to ");
}

function cost({ estimate: { costUsd, unpriced } }: Preview): { value: string; note: string } {
  if (!costUsd) return { value: "Unknown", note: `no price is known for ${english.list(unpriced)}` };
  if (costUsd.high === 0) return { value: "Free", note: "nothing is billed by the token" };
  return { value: span(costUsd, english.dollars), note: "an estimate, in US dollars" };
}

/** What a run would take and where its text would go, with the button that starts it. */
export function Estimate({ preview: given }: { preview: Preview }): Html {
  const preview = allPlain(given);
  const { estimate, recipients, documents, skipped, history, budgetNote, seated, candidates, mode } = preview;
  const problems = recipients.flatMap(({ problem }) => problem ?? []);
  const isCouncil = preview.protocol === "council";
  const destinations = recipients.map(({ model, seats, destination }) => (
    <p>
      <b>{destination ?? "Not set up"}</b>
      <br />
      <span class="soft">
        <Code>{model}</Code> for {english.list(seats) || "no seat"}
      </span>
    </p>
  ));
  return (
    <div class="panel" id="estimate" tabindex={-1} autofocus>
      <h2>Before you start</h2>
      <p class="soft">Nothing has been sent to a model yet.</p>
      <Figures
        items={[
          { label: "Cost", ...cost(preview) },
          {
            label: "Model calls",
            value: span(estimate.calls, english.number),
            note: `${span(estimate.tokens, compact)} tokens`,
          },
          {
            label: isCouncil ? "Advisors" : "Members",
            value: `${mode === "auto" ? "Up to " : ""}${seated}`,
            note: seated < candidates ? `the most relevant of ${candidates}` : "each answers alone first",
          },
        ]}
      />
      <Facts
        rows={[
          ["Your text goes to", destinations],
          ["With these documents", bulletsOr(documents.map(({ name }) => <bdi>{name}</bdi>))],
          ["Left out", bulletsOr(skipped.map(({ name, reason }) => `${name}: ${reason}`))],
          ["With past decisions", bulletsOr(history.map(({ decision }) => <bdi>{decision}</bdi>))],
          ["Web search", preview.webSearch ? "Seats may search the web, where their provider can" : "None"],
        ]}
      />
      {recipients.some(({ model }) => model === TRIAL_MODEL) && (
        <Notice>A tiny trial model will answer. It shows how a council works, and what it says is not advice.</Notice>
      )}
      {budgetNote && <Notice>{withoutFlags(budgetNote)}</Notice>}
      {problems.map((problem) => (
        <Notice>
          <b>Whoever runs this server has to put this right first.</b> {problem}
        </Notice>
      ))}
      {problems.length === 0 && (
        <div class="actions">
          <button type="submit" class="primary" name="intent" value="start">
            Convene the {isCouncil ? "council" : "committee"}
          </button>
          <p class="soft">You can close the tab while it works.</p>
        </div>
      )}
    </div>
  );
}
