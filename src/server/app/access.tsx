import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Code, Note } from "../../views/html/components.js";
import type { ServerEnv } from "../context.js";
import { Problem } from "../problem.js";
import { Field, fieldNamed, Go, Refusal } from "./controls.js";
import { attempt, Form } from "./forms.js";
import { show, type Visit } from "./layout.js";

/** Only a page of this app, so that no link can send someone elsewhere once they have signed in. */
const pageToReturnTo = (path: string): string => (/^(\/[\w-]+)+$/.test(path) ? path : "/");

function signInPage(c: Visit, status: ContentfulStatusCode, next: string, problem?: Problem): Response {
  return show(
    c,
    { title: "Sign in", status },
    <div class="narrow">
      <h1>Sign in</h1>
      <p class="lede">Paste the token that you were given by whoever runs this server.</p>
      <Refusal problem={problem} />
      <form method="post" action="/sign-in" class="control">
        <input type="hidden" name="next" value={pageToReturnTo(next)} />
        <Field name="token" label="Token">
          <input class="entry" type="password" autocomplete="current-password" required {...fieldNamed("token")} />
        </Field>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
      <Note>
        If you run it yourself, open the link that <Code>council serve</Code> printed, or make a token with{" "}
        <Code>council token create NAME</Code>.
      </Note>
    </div>,
  );
}

const HEADINGS: Partial<Record<ContentfulStatusCode, string>> = {
  403: "That is not allowed here",
  404: "There is no such page",
  413: "That is too large",
  429: "This has to wait",
};

/** The page for any refusal that no form showed in its own place. */
export function problemPage(c: Visit, status: ContentfulStatusCode, message: string): Response {
  const wasReading = c.req.method === "GET";
  if (status === 401) {
    const reason = wasReading ? c.req.query("token") && message : "You were signed out. Sign in, then send it again.";
    return signInPage(
      c,
      status,
      wasReading ? c.req.path : "/",
      reason ? new Problem("unauthorized", reason) : undefined,
    );
  }
  const title = HEADINGS[status] ?? (status >= 500 ? "Something went wrong" : "That could not be done");
  return show(
    c,
    { title, status },
    <div class="narrow">
      <p class="eyebrow">Error {status}</p>
      <h1>{title}</h1>
      <p class="prose" id="refusal">
        {message}
      </p>
      {!wasReading && <Note>Your browser’s Back button returns to the form.</Note>}
      <p class="actions">
        <Go href="/journal" primary>
          Open the journal
        </Go>
        <Go href="/">New decision</Go>
      </p>
    </div>,
  );
}

export function access(): Hono<ServerEnv> {
  return new Hono<ServerEnv>()
    .get("/sign-in", (c) => (c.var.caller ? c.redirect("/", 303) : signInPage(c, 200, "/")))
    .post("/sign-in", async (c) => {
      const form = await Form.sentWith(c);
      return attempt(
        async () => {
          await c.var.signIn(form.text("token").trim());
          return c.redirect(pageToReturnTo(form.text("next")), 303);
        },
        (problem) => signInPage(c, problem.status, form.text("next"), problem),
      );
    })
    .post("/sign-out", async (c) => {
      await c.var.signOut();
      return c.redirect("/sign-in", 303);
    });
}
