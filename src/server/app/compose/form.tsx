import { randomUUID } from "node:crypto";
import type { Child } from "hono/jsx";
import { megabytes } from "../../../evidence/limits.js";
import { MOST_OPTION_CHARACTERS, MOST_OPTIONS } from "../../../library/question.js";
import type { Html } from "../../../views/html/components.js";
import type { Choices as Offer } from "../../responses.js";
import { BudgetField, type Choice, Choices, Field, fieldNamed, Group, Select } from "../controls.js";
import type { Form } from "../forms.js";
import { english } from "../words.js";
import { COMMITTEE } from "./request.js";

const MODES: Choice[] = [
  { value: "quick", label: "Quick", note: "Three advisors and a chair, for a choice that is easy to undo." },
  { value: "standard", label: "Standard", note: "Five advisors, who then review each other blind and vote." },
  { value: "deep", label: "Deep", note: "Longer analyses, a debate, and scenarios with numbers." },
];

const PURPOSES = {
  decision: {
    label: "The decision",
    hint: "Give the facts, the constraints and what matters to you. If you say which way you lean, the advisors are not told.",
    options: { label: "Options", hint: "Leave these empty if your text names them. Advisors may propose others." },
    usual: { value: "", label: "Match the stakes", note: "The council picks one of the other three depths." },
  },
  revisit: {
    label: "What has changed?",
    hint: "A new council gets the same decision, options and documents, with what you add here and any outcome that is recorded.",
    options: { label: "New options", hint: "The earlier ones stay on the table." },
    usual: { value: "", label: "As it fits", note: "The same depth if there is news, and one deeper if not." },
  },
};

interface Props {
  purpose: keyof typeof PURPOSES;
  action: string;
  offer: Offer;
  typed: Form;
  /** The estimate, or why the form was refused. */
  children?: Child;
}

function Options({ purpose, typed }: Props): Html {
  const given = typed.texts("option").filter((text) => text.trim() !== "");
  // One spare row lets a browser without scripts add another.
  const rows = [...given, "", ...(given.length === 0 && purpose === "decision" ? [""] : [])];
  return (
    <Group {...PURPOSES[purpose].options} optional>
      <ul class="rows" id="options" data-most={MOST_OPTIONS}>
        {rows.map((value, index) => (
          <li>
            <input
              class="entry"
              name="option"
              dir="auto"
              autocomplete="off"
              maxlength={MOST_OPTION_CHARACTERS}
              aria-label={`Option ${index + 1}`}
              value={value}
            />
            <button type="button" class="quiet" hidden>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="quiet" id="add-option" hidden>
        Add an option
      </button>
    </Group>
  );
}

function Documents({ offer: { limits }, typed }: Props): Html {
  const hint = `PDF, Word, Excel, CSV, HTML or text, up to ${megabytes(limits.bodyBytes)} in all. Advisors quote from them.`;
  const lost = typed.files("documents").map(({ name }) => name);
  return (
    <Field name="documents" label="Documents" hint={hint} optional>
      <input type="file" multiple data-most-bytes={limits.bodyBytes} {...fieldNamed("documents")} />
      <ul class="rows files" id="files" />
      {lost.length > 0 && (
        <p class="notice">Your browser cannot keep files between pages. Attach {english.list(lost)} again.</p>
      )}
      {lost.map((name) => (
        <input type="hidden" name="attached" value={name} />
      ))}
    </Field>
  );
}

function Who({ purpose, offer, typed }: Props): Html {
  const committees = (purpose === "decision" ? offer.institutions : []).map(({ id, name, members }) => ({
    value: COMMITTEE + id,
    label: name,
    note: members.map((member) => member.name).join(", "),
  }));
  const chosen = typed.text("who");
  return (
    <Group label="Who deliberates">
      <Choices name="who" choices={[PURPOSES[purpose].usual, ...MODES]} chosen={chosen} paired />
      {committees.length > 0 && (
        <details class="more" open={chosen.startsWith(COMMITTEE)}>
          <summary>Or put it to a committee</summary>
          <Choices name="who" choices={committees} chosen={chosen} />
        </details>
      )}
    </Group>
  );
}

function Tick({ name, typed, children }: { name: string; typed: Form; children?: Child }): Html {
  return (
    <label class="tick">
      <input type="checkbox" name={name} checked={typed.text(name) === "on"} /> {children}
    </label>
  );
}

function Settings({ purpose, offer, typed }: Props): Html {
  const { models, defaultModels, limits, research } = offer;
  const usual = purpose === "decision" ? `The usual: ${english.list(defaultModels)}` : "The same as before";
  const choices = [{ value: "", label: usual }, ...models.map((id) => ({ value: id, label: id }))];
  const most = limits.budgetUsd === null ? "" : ` This server allows up to ${english.dollars(limits.budgetUsd)}.`;
  return (
    <>
      {models.length > 1 && (
        <Field name="model" label="Model">
          <Select name="model" choices={choices} chosen={typed.text("model")} />
        </Field>
      )}
      <details class="more" open={["budget", "chosen", "research"].some((name) => typed.filled(name))}>
        <summary>More settings</summary>
        <BudgetField hint={`In US dollars. The run stops before it passes this.${most}`} value={typed.text("budget")} />
        {purpose === "decision" && (
          <Tick name="chosen" typed={typed}>
            Let a council seat the advisors who suit this decision
          </Tick>
        )}
        {research && (
          <Tick name="research" typed={typed}>
            Let the seats search the web
          </Tick>
        )}
      </details>
    </>
  );
}

export function DecisionForm(props: Props): Html {
  const { purpose, action, typed, children } = props;
  const { label, hint } = PURPOSES[purpose];
  const isNew = purpose === "decision";
  return (
    <form method="post" action={action} enctype="multipart/form-data" id="compose" autocomplete="off">
      <input type="hidden" name="nonce" value={typed.filled("nonce") ?? randomUUID()} />
      <Field name="question" label={label} hint={hint} optional={!isNew}>
        <textarea class="entry decision" rows={isNew ? 7 : 4} dir="auto" required={isNew} {...fieldNamed("question")}>
          {typed.text("question")}
        </textarea>
      </Field>
      <Options {...props} />
      <Documents {...props} />
      <Who {...props} />
      <Settings {...props} />
      <div class="actions" id="ask-estimate">
        <button type="submit" class="primary" name="intent" value="estimate">
          See the estimate
        </button>
        <p class="soft">Nothing goes to a model until you confirm.</p>
      </div>
      <div class="next" id="next">
        {children}
      </div>
    </form>
  );
}
