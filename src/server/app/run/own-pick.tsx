import { Fold, type Html, Note, Table } from "../../../views/html/components.js";
import { plain } from "../../../views/text.js";
import { Problem } from "../../problem.js";
import type { PickRequest } from "../../requests.js";
import type { RunView } from "../../responses.js";
import { Choices, Field, fieldNamed, Group } from "../controls.js";
import type { Form } from "../forms.js";
import { english } from "../words.js";

const CHANCE_RULE = "Give the chance as a number from 0 to 100.";

export function pickIn(form: Form, { options }: RunView): PickRequest {
  const [pick, chance] = [form.filled("pick"), form.number("chance", 100, CHANCE_RULE)];
  if (pick === undefined) throw new Problem("invalid", "Choose the option that you would take.");
  if (chance === undefined) throw new Problem("invalid", CHANCE_RULE);
  const others = options.map(({ id }) => [id, form.number(`chance-${id}`, 100, CHANCE_RULE)]);
  return { pick, chance, chances: Object.fromEntries(others.filter(([, given]) => given !== undefined)) };
}

function Chance({ name, typed, required }: { name: string; typed: Form; required?: boolean }): Html {
  const field = { ...fieldNamed(name), value: typed.text(name), required };
  return (
    <>
      <input class="entry short" type="number" min="0" max="100" inputmode="numeric" {...field} /> %
    </>
  );
}

/** Offered to whoever asked, from the moment that the options are known until the verdict is shown. */
export function PickForm({ run, typed, you }: { run: RunView; typed: Form; you: string }): Html {
  const { id, options, status, sealed, ownPick } = run;
  if (ownPick?.by === you) {
    return (
      <p class="notice calm">
        Your pick is noted: <b dir="auto">{plain(ownPick.label)}</b>, with a chance of {english.percent(ownPick.chance)}
        . The council is not told.
      </p>
    );
  }
  const isLastCall = status === "done";
  if (!sealed || (options.length === 0 && !isLastCall)) return null;
  const form = (
    <form method="post" action={`/runs/${id}/pick`}>
      <Note>
        The council is not told, and you cannot change it afterwards. Once you record the outcome, you are scored beside
        the advisors.
      </Note>
      <Group label="Which would you choose?">
        <Choices
          name="pick"
          choices={options.map(({ id, label }) => ({ value: id, label }))}
          chosen={typed.text("pick")}
          required
        />
      </Group>
      <Field name="chance" label="How likely is it to work out?" hint="50 is a coin toss.">
        <Chance name="chance" typed={typed} required />
      </Field>
      <Fold summary="Rate the other options too">
        <Note>You are scored on the option that is taken in the end, if you gave it a chance.</Note>
        {options.map((option) => (
          <Field name={`chance-${option.id}`} label={plain(option.label)}>
            <Chance name={`chance-${option.id}`} typed={typed} />
          </Field>
        ))}
      </Fold>
      <div class="actions">
        <button type="submit" class="primary" id="note-pick">
          {isLastCall ? "Note it and see the verdict" : "Note my pick"}
        </button>
        {isLastCall && (
          <button type="submit" formaction={`/runs/${id}/reveal`} formnovalidate>
            Skip and see the verdict
          </button>
        )}
      </div>
    </form>
  );
  return isLastCall ? (
    <div class="panel">
      <h2>The verdict is ready. First, what would you do?</h2>
      {form}
    </div>
  ) : (
    <details class="panel offer" open={typed.filled("pick") !== undefined}>
      <summary id="offer">Note your own pick first</summary>
      {form}
    </details>
  );
}

/** The asker's pick beside the council's. */
export function PickBeside({ run: { ownPick, entry }, you }: { run: RunView; you: string }): Html {
  if (!ownPick || !entry) return null;
  const advised = entry.options.find(({ id }) => id === entry.pick);
  const who = ownPick.by === you ? "You" : ownPick.by;
  const agreed = advised?.id === ownPick.pick;
  const chance = (value: number | undefined): string => (value === undefined ? "–" : english.percent(value));
  const rows = [{ id: ownPick.pick, label: ownPick.label }, ...(advised && !agreed ? [advised] : [])].map(
    ({ id, label }) => [
      <>
        <bdi>{plain(label)}</bdi>{" "}
        {id === ownPick.pick && <span class="tag">{who === "You" ? "Your" : `${who}’s`} pick</span>}{" "}
        {id === advised?.id && <span class="tag good">Recommended</span>}
      </>,
      chance(ownPick.chances[id]),
      chance(entry.pooled[id]),
    ],
  );
  return (
    <div class="panel beside">
      <b>{agreed ? `${who} and the council chose the same` : `${who} chose differently from the council`}</b>
      <Table numeric columns={["Chance that it works out", who, "Council"]} rows={rows} />
    </div>
  );
}
