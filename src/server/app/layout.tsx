import type { Context } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Html } from "../../views/html/components.js";
import { shorten } from "../../views/shorten.js";
import type { Caller, ServerEnv } from "../context.js";
import { type Asset, addressOf } from "./assets.js";

export type Visit = Context<ServerEnv>;

const PLACES = { "/": "New decision", "/journal": "Journal", "/reviews": "Reviews", "/calibration": "Calibration" };

interface Frame {
  title: string;
  place?: keyof typeof PLACES;
  /** Style sheets and scripts beyond those of every page. */
  needs?: Asset[];
  status?: ContentfulStatusCode;
}

function Bar({ caller, place }: { caller: Caller | undefined; place: Frame["place"] }): Html {
  return (
    <header class="bar">
      <div class="bar-row">
        <a class="brand" href="/">
          <img src={addressOf("icon.svg")} alt="" width="22" height="22" />
          Decision council
        </a>
        {caller && (
          <>
            <nav class="places" aria-label="Main">
              {Object.entries(PLACES).map(([href, name]) => (
                <a href={href} aria-current={href === place ? "page" : undefined}>
                  {name}
                </a>
              ))}
            </nav>
            <form class="account" id="sign-out" method="post" action="/sign-out">
              <bdi>{caller.name}</bdi>
              <button type="submit" class="quiet">
                Sign out
              </button>
            </form>
          </>
        )}
      </div>
    </header>
  );
}

export function show(c: Visit, { title, place, needs = [], status = 200 }: Frame, body: Child): Response {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{shorten(title, 80)} · Decision council</title>
        <link rel="icon" href={addressOf("icon.svg")} />
        {(["app.css", "forms.js", ...needs] as const).map((asset) =>
          asset.endsWith(".css") ? (
            <link rel="stylesheet" href={addressOf(asset)} />
          ) : (
            <script type="module" src={addressOf(asset)} />
          ),
        )}
      </head>
      <body>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <Bar caller={c.var.caller} place={place} />
        <main id="main" tabindex={-1}>
          {body}
        </main>
      </body>
    </html>
  );
  return c.html(`<!doctype html>\n${page.toString()}`, status);
}
