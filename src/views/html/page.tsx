import { createHash } from "node:crypto";
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { Voice } from "../wording/index.js";
import { STYLE } from "./style.js";

export interface PageOptions {
  title: string;
  voice: Pick<Voice, "lang" | "dir">;
  /** Rules beyond the shared style sheet. Never text from a user or a model. */
  style?: string;
}

/** What a file and a page of the app both show. */
export interface Content extends PageOptions {
  body: Child;
}

/** One self-contained file. Its policy allows this style sheet and nothing else, not even `style` attributes. */
export function renderPage({ title, voice, style = "" }: PageOptions, body: Child): string {
  const sheet = STYLE + style;
  const hash = createHash("sha256").update(sheet).digest("base64");
  const policy = `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  const page = (
    <html lang={voice.lang} dir={voice.dir}>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta http-equiv="x-dns-prefetch-control" content="off" />
        <meta name="referrer" content="no-referrer" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style>{raw(sheet)}</style>
      </head>
      <body>
        <main>{body}</main>
      </body>
    </html>
  );
  return `<!doctype html>\n${page.toString()}\n`;
}
