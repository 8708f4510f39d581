import type { Child } from "hono/jsx";
import { type Html, Prose } from "../../views/html/components.js";
import { plain } from "../../views/text.js";
import type { Problem } from "../problem.js";
import { withoutFlags } from "./words.js";

interface Labelled {
  label: string;
  hint?: string;
  optional?: boolean;
  children?: Child;
}

const Optional = (): Html => <span class="optional"> optional</span>;

/** The control inside takes `{...fieldNamed(name)}`. */
export function Field({ name, label, hint, optional, children }: Labelled & { name: string }): Html {
  return (
    <div class="control">
      <label for={`field-${name}`}>
        {label}
        {optional && <Optional />}
      </label>
      <p class="soft" id={`hint-${name}`}>
        {hint}
      </p>
      {children}
    </div>
  );
}

export function fieldNamed(name: string): Record<string, string> {
  return { name, id: `field-${name}`, "aria-describedby": `hint-${name}` };
}

export function BudgetField({ hint, value }: { hint: string; value: string | undefined }): Html {
  return (
    <Field name="budget" label="Spending limit" hint={hint} optional>
      <input class="entry short" type="number" min="0" step="any" value={value} {...fieldNamed("budget")} />
    </Field>
  );
}

export function Group({ label, hint, optional, children }: Labelled): Html {
  return (
    <fieldset class="control">
      <legend>
        {label}
        {optional && <Optional />}
      </legend>
      <p class="soft">{hint}</p>
      {children}
    </fieldset>
  );
}

export interface Choice {
  value: string;
  label: string;
  note?: string;
}

interface ChoicesProps {
  name: string;
  choices: readonly Choice[];
  chosen: string | undefined;
  paired?: boolean;
  required?: boolean;
}

export function Choices({ name, choices, chosen, paired, required }: ChoicesProps): Html {
  return (
    <div class={paired ? "choices two" : "choices"}>
      {choices.map(({ value, label, note }) => (
        <label class="choice">
          <input
            type="radio"
            {...{ name, value, required }}
            id={`${name}-${encodeURIComponent(value)}`}
            checked={value === chosen}
          />
          <span>
            <bdi>{plain(label)}</bdi> {note && <span class="soft">{plain(note)}</span>}
          </span>
        </label>
      ))}
    </div>
  );
}

export function Select({ name, choices, chosen }: Pick<ChoicesProps, "name" | "choices" | "chosen">): Html {
  return (
    <select class="entry" {...fieldNamed(name)}>
      {choices.map(({ value, label }) => (
        <option value={value} selected={value === chosen}>
          {plain(label)}
        </option>
      ))}
    </select>
  );
}

/** Why a form was refused. It takes the focus, so that it is seen and heard at once. */
export function Refusal({ problem }: { problem: Problem | null | undefined }): Html {
  return problem ? (
    <div class="notice" id="refusal" role="alert" tabindex={-1} autofocus>
      <Prose text={withoutFlags(problem.message)} />
    </div>
  ) : null;
}

export function Empty({ title, children }: { title: string; children?: Child }): Html {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** A link that looks like a button. */
export function Go({ href, primary, children }: { href: string; primary?: boolean; children?: Child }): Html {
  return (
    <a class={primary ? "button primary" : "button"} href={href}>
      {children}
    </a>
  );
}

/** A form that is one button. */
export function Act({ action, primary, children }: { action: string; primary?: boolean; children?: Child }): Html {
  return (
    <form method="post" action={action} class="actions">
      <button type="submit" class={primary ? "primary" : undefined}>
        {children}
      </button>
    </form>
  );
}
