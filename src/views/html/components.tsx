import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { paragraphsOf, webAddress } from "../text.js";

export type Html = JSX.Element | null;

interface Parent {
  children?: Child;
}

export interface Part {
  id: string;
  title: string;
  body: Html;
}

/** A part with no body is left out. */
export function Sections({ parts }: { parts: Part[] }): Html {
  const sections = parts.map(
    ({ id, title, body }) =>
      body && (
        <section id={id}>
          <h2>{title}</h2>
          {body}
        </section>
      ),
  );
  return <>{sections}</>;
}

export function Contents({ parts }: { parts: Part[] }): Html {
  return <nav>{parts.map(({ id, title, body }) => body && <a href={`#${id}`}>{title}</a>)}</nav>;
}

/** Free text with its paragraphs. `foreign` text may be in another language than the page. */
export function Prose({ text, foreign }: { text: string; foreign?: boolean }): Html {
  const paragraphs = paragraphsOf(text).map((paragraph) => (
    <p class="prose" dir={foreign ? "auto" : undefined}>
      {paragraph}
    </p>
  ));
  return <>{paragraphs}</>;
}

export function Bullets({ items }: { items: readonly Child[] }): Html {
  return items.length === 0 ? null : (
    <ul>
      {items.map((item) => (
        <li>{item}</li>
      ))}
    </ul>
  );
}

/** A list under a heading, or nothing when it is empty. */
export function Listing({ title, items }: { title: string; items: readonly Child[] }): Html {
  return items.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <Bullets items={items} />
    </>
  );
}

export type Fact = readonly [label: string, value: Child];

/** Labelled values. Those that are empty are left out. */
export function Facts({ rows }: { rows: readonly Fact[] }): Html {
  return (
    <dl class="facts">
      {rows.map(([label, value]) =>
        value ? (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

/** A list as a fact's value: null when it is empty. */
export function bulletsOr(items: readonly Child[]): Html {
  return items.length === 0 ? null : <Bullets items={items} />;
}

export function Figures({ items }: { items: { label: string; value: string; note: string }[] }): Html {
  return (
    <dl class="figures">
      {items.map(({ label, value, note }) => (
        <div>
          <dt>{label}</dt>
          <dd>
            <b>{value}</b> <span class="soft">{note}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Notice({ children }: Parent): Html {
  return (
    <div class="notice" role="note">
      {children}
    </div>
  );
}

export function Note({ children }: Parent): Html {
  return <p class="soft">{children}</p>;
}

export function Tag({ tone, children }: Parent & { tone?: "warn" | "good" }): Html {
  return <span class={tone ? `tag ${tone}` : "tag"}>{children}</span>;
}

export function Badge({ lead, children }: Parent & { lead?: boolean }): Html {
  return <span class={lead ? "badge lead" : "badge"}>{children}</span>;
}

/** A model id, a step key or a command: left to right in any page. */
export function Code({ children }: Parent): Html {
  return <code dir="ltr">{children}</code>;
}

/** Closed on screen and open in print. */
export function Fold({ summary, children }: Parent & { summary: Child }): Html {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

/** Only http and https addresses become links, and a link shows where it really leads. */
export function WebLink({ address }: { address: string }): Html {
  const url = webAddress(address);
  return url ? (
    <a href={url.href} rel="noopener noreferrer nofollow" dir="ltr">
      {url.host + url.pathname}
    </a>
  ) : (
    <Code>{address}</Code>
  );
}

interface TableProps {
  columns: readonly Child[];
  rows: readonly (readonly Child[])[];
  /** Figures keep their columns on a phone. Other tables become one block a row. */
  numeric?: boolean;
}

export function Table({ columns, rows, numeric }: TableProps): Html {
  return (
    // Focusable, so that a keyboard can scroll a table that does not fit.
    <div class="scroll" tabindex={0}>
      <table class={numeric ? "numeric" : "stacks"}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell, index) => (
                <td data-label={numeric ? undefined : columns[index]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
