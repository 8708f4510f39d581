import { expect, test } from "vitest";
import { archived } from "../../bench/meta-journals.mjs";
import { withWorkspace } from "../../src/library/workspace.js";
import { numbered, run } from "../meta/journal.js";
import { gate } from "../server/support.js";
import { ADVICE, app, QUICK } from "./support.js";

test("the estimate says where the text goes, and nothing is sent before the user confirms", async () => {
  const { open, steps } = await app();
  const page = await open("/", { ...QUICK, intent: "estimate", documents: new File(["Sales fell."], "notes.txt") });
  expect(page.find("#estimate").textContent).toMatch(/\$[\d.]+ to US\$[\d.]+.*127\.0\.0\.1.*notes\.txt/s);
  expect(steps()).toEqual([]);

  // The page that came back has an empty file field.
  const attached = page.find("[name=attached]").value;
  const started = await open("/", { ...QUICK, intent: "start", attached });
  expect([started.status, started.find("#refusal").textContent]).toEqual([422, expect.stringContaining("notes.txt")]);
});

test.each([
  [{ option: ["Buy", "Buy"] }, 422, "listed twice"],
  [{ budget: "plenty" }, 422, "US dollars"],
  [{ model: "openai:another" }, 403, "does not allow"],
  [{ documents: new File(["x"], "slides.pptx") }, 422, "Save it as PDF"],
])("a refused form keeps what was typed: %j", async (fields, status, words) => {
  const { open } = await app();
  const page = await open("/", { ...QUICK, intent: "start", ...fields });
  expect([page.status, page.find("#refusal").textContent]).toEqual([status, expect.stringContaining(words)]);
  expect(page.find("textarea").textContent).toBe(QUICK.question);
  expect(page.find("[name=who][checked]").value).toBe("quick");
  expect(page.html).toContain('value="Buy"');
});

test("a form sent twice starts one run, and an edited one starts another", async () => {
  const { hold } = await app();
  const [first, second] = await Promise.all([hold(), hold()]);
  expect(second).toBe(first);
  expect(await hold({ question: "Should we hire a second accountant?" })).not.toBe(first);
});

test("no page gives the verdict away before the asker picks or skips, though a colleague sees it", async () => {
  const { open, hold, visitor, server } = await app();
  const path = await hold();
  const tabs = ["", "/live", "/outcome", "/follow-ups", "/revisit"].map((tab) => path + tab);
  for (const address of [...tabs, "/journal", "/journal?q=billing", "/reviews", "/reviews.ics"]) {
    expect((await open(address)).html.replaceAll("\r\n ", ""), address).not.toContain(ADVICE);
  }
  const colleague = await visitor((await server.clientFor("ben")).token);
  expect((await colleague.open(path)).text).toMatch(new RegExp(`Asked by ana.*${ADVICE}`, "s"));

  const refused = await open(`${path}/pick`, { pick: "A", chance: "140" });
  expect([refused.status, refused.find("[name=pick][checked]").value]).toEqual([422, "A"]);
  const shown = await open(`${path}/pick`, { pick: "A", chance: "65", "chance-B": "30" });
  expect(shown.text).toContain(ADVICE);
  expect(shown.find(".beside").textContent).toMatch(/You chose differently.*Rebuild.*65%40%Buy.*30%70%/s);
});

test("an outcome is corrected by what changed alone, and sending it twice records it once", async () => {
  const { open, hold, server } = await app();
  const path = await hold();
  expect((await open(`${path}/reveal`, {})).text).toContain(ADVICE);
  expect((await open(`${path}/outcome`, { note: " " })).status).toBe(422);
  expect((await open(`${path}/outcome`, { chose: "other", note: "Kept" })).find("textarea").textContent).toBe("Kept");

  const fields = { chose: "B", result: "success", "assumption-0": "yes", "breaker-0": "no", note: "Went well" };
  await open(`${path}/outcome`, fields);
  await open(`${path}/outcome`, fields);
  const page = await open(`${path}/outcome`, { ...fields, result: "partial", "assumption-1": "no", note: "" });
  expect(page.find("[role=status]").textContent).toMatch(/by ana.*Buy.*partly.*Went well/s);
  expect((await server.get(`/api${path}`)).json.outcomes).toMatchObject([
    { result: "success", assumptions: [{ index: 0, held: true }], breakers: [{ index: 0, fired: false }] },
    { result: "partial", chose: null, assumptions: [{ index: 1, held: false }], breakers: [] },
  ]);
});

test("a verdict takes follow-ups and a revisit, and markup stays text throughout", async () => {
  const markup = '</textarea></title><img id="planted" src=x>';
  const answers = { frame: { decision: markup }, "follow-up": { answer: `Renegotiate ${markup}` } };
  const { open, hold } = await app({ answers });
  const fields = { question: `Buy? ${markup}`, option: [markup, "Buy"] };
  const path = await hold(fields);
  const pages = [await open("/", fields), await open(path), await open(`${path}/pick`, { pick: "A", chance: "5" })];
  pages.push(await open(`${path}/follow-ups`, { question: markup }));
  expect(pages.at(-1).find(".exchange").textContent).toContain("Renegotiate");
  pages.push(await open("/reviews"), await open(`${path}/outcome`, { chose: "other", other: markup, note: markup }));

  const again = await hold({ question: "Prices rose.", option: [] }, `${path}/revisit`);
  pages.push(await open(`${again}/reveal`, {}));
  expect(pages.at(-1).find("#moved").textContent).toContain("What moved");
  pages.push(await open(`/journal?q=${encodeURIComponent(markup)}`));
  for (const page of pages)
    expect([page.path, page.find("#planted"), page.text.includes(markup)]).toEqual([page.path, null, true]);
});

test("a run is cancelled and resumed without asking a step twice", async () => {
  const held = gate("chair");
  const { open, until, steps } = await app({ fault: held.fault });
  const { path } = await open("/", { ...QUICK, intent: "start" });
  await until(path, "Verdict: 0 of 1 answered");
  expect((await open(`${path}/cancel`, {})).text).toContain("This run was cancelled");
  held.open();
  await open(`${path}/resume`, {});
  await until(path, "The verdict is ready");
  expect(steps().filter((step) => step.startsWith("advise"))).toHaveLength(3);
});

test("a drop-out is shown without what was wrong with its answer", async () => {
  const { open, hold } = await app({ answers: { "advise/executor": { pick: "Leaked" } } });
  const page = await open(await hold());
  expect(page.find(".seat.dropped").textContent).toBe("Executor Dropped out: no usable answer.");
});

test("an option that an advisor proposed stays hidden until the verdict", async () => {
  const proposing = { pick: "new", proposal: { label: "Outsource" }, chances: { A: 40, B: 50, new: 80 } };
  const { open, hold } = await app({ answers: { "advise/executor": proposing } });
  const path = await hold();
  const sealed = await open(path);
  expect(sealed.text).toContain("First, what would you do?");
  expect(sealed.html + (await open(`${path}/live`)).html).not.toContain("Outsource");
  expect((await open(`${path}/reveal`, {})).text).toContain("Outsource");
});

test("a run that reaches its spending limit goes on with a higher one", async () => {
  const { open, hold, until } = await app();
  const path = await hold({ budget: "0.0001" });
  expect((await open(path)).text).toMatch(/The spending limit was reached.*a spending limit of \$\d/s);
  expect((await open(path)).text).not.toContain("--");
  await open(`${path}/resume`, { budget: "5" });
  await until(path, "The verdict is ready");
});

test("a declined question can be convened anyway", async () => {
  const frame = ({ schema }) =>
    schema.properties.triage.enum.length > 1 ? { triage: schema.properties.triage.enum[1], reply: "Look it up." } : {};
  const { open, hold, until } = await app({ answers: { frame } });
  const path = await hold();
  expect((await open(path)).text).toMatch(/No council was held.*Look it up/s);
  await until((await open(`${path}/convene`, {})).path, "The verdict is ready");
});

test.each(["/journal", "/journal?q=decision"])("%s lists every decision once, in pages", async (first) => {
  const { open, server } = await app();
  expect((await open(first)).find(".empty")).not.toBeNull();
  const runs = numbered(Array.from({ length: 45 }, () => run()));
  await withWorkspace(server.place, ({ store }) => store.restore(runs.map(archived)));
  const seen = [];
  for (let address = first; address; ) {
    const page = await open(address);
    seen.push(...page.html.match(/(?<=href="\/runs\/)\w+/g));
    const last = page.find(".pager > :last-child");
    address = /Older|More/.test(last.textContent) ? last.getAttribute("href") : null;
  }
  expect(seen.toSorted()).toEqual(runs.map(({ id }) => id));
});

test("signing in returns to the page that was asked for, and never to another site", async () => {
  const { visitor, server } = await app();
  const { open } = await visitor();
  const asked = await open("/reviews");
  expect([asked.status, asked.find("[name=next]").value]).toEqual([401, "/reviews"]);
  expect((await open("/sign-in", { token: "wrong" })).find("#refusal").textContent).toContain("unknown");
  expect((await open("/sign-in", { token: ` ${server.token}\n`, next: "/reviews" })).path).toBe("/reviews");
  expect((await open("/sign-in", { token: server.token, next: "//127.0.0.1" })).path).toBe("/");
  expect((await open("/runs/nothing")).status).toBe(404);
  await open("/sign-out", {});
  expect((await open("/journal")).status).toBe(401);
});
