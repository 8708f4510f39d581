import type { Stop } from "../../../core/log.js";
import { Code, type Html, Prose } from "../../../views/html/components.js";
import { plain } from "../../../views/text.js";
import type { Choices, RunView } from "../../responses.js";
import { Act, Field, fieldNamed, Go, Select } from "../controls.js";
import { withoutFlags } from "../words.js";

const OPERATOR = "whoever runs this server";

const STOPS: Record<Stop["cause"], [cause: string, remedy: string]> = {
  key: ["The provider refused the key", `Ask ${OPERATOR} to put the key right, then resume.`],
  credit: ["The provider’s account is out of credit", `Ask ${OPERATOR} to add credit, then resume.`],
  model: ["The model is not available", `Resume with another model, or ask ${OPERATOR} to offer one.`],
  window: ["There is too much text for the model", "Resume with a larger model, or start again with less text."],
  "rate-limit": ["The provider asked for a long wait", "Resume in a few minutes."],
  outage: ["A model could not be reached", "Resume once the provider is back."],
  budget: ["The spending limit was reached", "Give a higher limit to go on."],
  cancelled: ["This run was cancelled", "Resume it whenever you like."],
  unanswered: ["Too few usable answers came back", "Resuming asks for the missing ones again."],
  diverged: ["This run began on another version", "Its steps no longer match, so ask the decision anew."],
};
const INTERRUPTED = ["This run was interrupted", "The server stopped while it was under way. Resume it."];

function Stopped({ run: { id, stop }, offer }: { run: RunView; offer: Choices }): Html {
  const [cause, remedy] = STOPS[stop?.cause as Stop["cause"]] ?? INTERRUPTED;
  // Further lines say what was wrong with answers, and could name a pick. The seats below show their own causes.
  const detail = stop && stop.cause !== "cancelled" ? withoutFlags(stop.message).split("\n")[0] : "";
  const models = [
    { value: "", label: "The same as before" },
    ...offer.models.map((one) => ({ value: one, label: one })),
  ];
  return (
    <div class="notice">
      <h2>{cause}</h2>
      <p>{remedy} Every answer so far is kept, and none is paid for twice.</p>
      {detail && <p class="soft">{detail}</p>}
      <form method="post" action={`/runs/${id}/resume`}>
        {stop?.cause === "budget" && (
          <Field name="budget" label="New spending limit" hint="In US dollars, for the whole run.">
            <input class="entry short" type="number" min="0" step="any" {...fieldNamed("budget")} />
          </Field>
        )}
        {offer.models.length > 1 && (
          <Field name="model" label="Model">
            <Select name="model" choices={models} chosen="" />
          </Field>
        )}
        <button type="submit" class="primary">
          Resume
        </button>
      </form>
    </div>
  );
}

/** Where a run stands when it is not under way, and what can be done about it. */
export function Standing({ run, offer }: { run: RunView; offer: Choices }): Html {
  const { id, status, record, sealed } = run;
  if (status === "stopped") return <Stopped run={run} offer={offer} />;
  if (status === "waiting") {
    return (
      <div class="notice">
        <h2>An agent answers this run</h2>
        <p>
          It was started for an agent such as Claude Code, and goes on there with <Code>council next {id}</Code>.
        </p>
      </div>
    );
  }
  if (record?.status === "declined") {
    return (
      <div class="notice">
        <h2>No council was held</h2>
        <p>The chair read your text, and did not think that it needs one:</p>
        <blockquote>
          <Prose foreign text={plain(record.declined.reply)} />
        </blockquote>
        <Act action={`/runs/${id}/convene`} primary>
          Convene anyway
        </Act>
      </div>
    );
  }
  if (status !== "done" || sealed) return null;
  return (
    <div class="notice calm">
      <h2>The verdict is ready</h2>
      <Go href={`/runs/${id}`} primary>
        See the verdict
      </Go>
    </div>
  );
}
