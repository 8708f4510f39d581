import { execFileSync } from "node:child_process";
import { once } from "node:events";
import axe from "axe-core";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ADVICE, advisors } from "../app/support.js";
import { gate, MODEL } from "../server/support.js";
import { command, DECISION } from "../support/council.js";

const PHONE = { width: 360, height: 740 };
const DESK = { width: 1200, height: 900 };

let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
});
afterAll(() => browser?.close());

/** The built command on a loopback provider, and a browser that has not signed in. */
async function serving(wire) {
  const running = command(["serve", "--port", "0", "--model", MODEL, "--json"], wire.place);
  onTestFinished(async () => {
    running.child.kill();
    await running;
  });
  const failed = running.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const { url, link } = JSON.parse((await Promise.race([once(running.child.stdout, "data"), failed]))[0]);

  const page = await browser.newPage({ viewport: DESK, baseURL: url });
  onTestFinished(() => page.close());
  const incidents = [];
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && incidents.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || incidents.push(request.url()));

  /** With every fold open: all of axe's rules in the light at a desk, and contrast again in the dark on a phone. */
  const audit = async () => {
    await page.waitForLoadState();
    await page.evaluate(axe.source);
    const look = (options) =>
      page.evaluate(async (options) => {
        const closed = [...document.querySelectorAll("details:not([open])")];
        for (const fold of closed) fold.open = true;
        const { violations } = await window.axe.run({ ...options, preload: false, resultTypes: ["violations"] });
        const sideways = document.documentElement.scrollWidth > innerWidth;
        for (const fold of closed) fold.open = false;
        const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        return [...grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(sideways ? ["scrolls sideways"] : [])];
      }, options);
    const faults = await look({});
    await Promise.all([page.emulateMedia({ colorScheme: "dark" }), page.setViewportSize(PHONE)]);
    faults.push(...(await look({ runOnly: ["color-contrast", "link-in-text-block", "scrollable-region-focusable"] })));
    await Promise.all([page.emulateMedia({ colorScheme: "light" }), page.setViewportSize(DESK)]);
    expect([...faults, ...incidents], page.url()).toEqual([]);
  };
  const see = (text) => page.getByText(text).first().waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  const follow = async (name, text) => {
    await page.getByRole("link", { name, exact: true }).press("Enter");
    await see(text);
    await audit();
  };
  return { page, link, audit, see, press, follow };
}

test("from a new decision, through live progress and a reload, to the report, an outcome and the charts", async () => {
  const [executor, chair] = [gate("advise/executor"), gate("chair")];
  const wire = await advisors((request) => executor.fault(request) ?? chair.fault(request));
  const { page, link, audit, see, press, follow } = await serving(wire);
  const { keyboard } = page;
  const notes = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("A vendor quoted 40,000 a year.") };

  await page.goto(link);
  await page.getByLabel("The decision").focus();
  await keyboard.type(DECISION);
  await keyboard.press("Tab");
  await keyboard.type("Wait");
  await page.getByLabel("Option 2", { exact: true }).fill("Rebuild");
  await press("Add an option");
  await keyboard.type("Buy");
  await press("Remove option 1");
  await page.getByLabel("Documents").setInputFiles(notes);
  await page.getByRole("radio", { name: /^Standard/ }).press("Space");

  await page.reload();
  await press("See the estimate");
  await see("Attach notes.txt again");
  await page.getByLabel("Documents").setInputFiles(notes);
  await press("See the estimate");
  await see("Your text goes to");
  await audit();
  expect(wire.steps()).toEqual([]);
  await page.getByRole("button", { name: "Convene the council" }).dblclick();

  await see("First positions: 4 of 5 answered.");
  await page.reload();
  await see("First positions: 4 of 5 answered.");
  await audit();
  await page.getByText("Note your own pick").press("Enter");
  await page.getByRole("radio", { name: "Buy" }).press("Space");
  await keyboard.press("Tab");
  await keyboard.type("8");
  executor.open();
  await see("Verdict: 0 of 2 answered.");
  chair.open();
  await see("First, what would you do?");
  expect(await page.content()).not.toContain(ADVICE);
  await audit();
  // The field kept its digit and the focus while the page changed around it.
  await keyboard.press("End");
  await keyboard.type("5\n");

  await see(ADVICE);
  expect(await page.locator(".beside").innerText()).toMatch(/chose the same.*85%\s+70%/s);
  await audit();
  const { prompt } = wire.server.requests.find(({ step }) => step === "advise/executor");
  expect(prompt).toContain("A vendor quoted");
  expect(wire.steps().filter((step) => step === "frame")).toHaveLength(1);
  for (const name of ["Download the report", "Download the transcript"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    expect((await (await download.createReadStream()).toArray()).join("")).toContain(ADVICE);
  }

  await follow("Revisit", "What has changed?");
  await page.getByRole("link", { name: "Follow-ups" }).click();
  await page.getByLabel("Your question").fill("What if prices rise?");
  await press("Ask");
  await see("Then renegotiate.");
  await audit();
  await follow("Reviews", "Still to come");
  await follow("Journal", ADVICE);
  await page.getByRole("link", { name: DECISION }).click();
  await page.getByRole("link", { name: "Outcome" }).click();
  await page.getByRole("radio", { name: /^Buy/ }).check();
  await page.getByRole("radio", { name: /^It worked out/ }).check();
  await page.getByRole("group", { name: "Prices hold" }).getByLabel("Failed").check();
  await press("Record the outcome");
  await see("Recorded on");
  await audit();

  await follow("See how the forecasts have done", "Brier score");
  // The option succeeded, and (1 - 0.85)² is 0.0225.
  expect(await page.locator("#forecasts .chart").first().innerText()).toMatch(/You[^\n]*\s+0\.02[23]/);
  await page.getByRole("link", { name: "New decision" }).click();
  expect(await page.getByLabel("The decision").inputValue()).toBe("");
});

test("signing in, empty pages, an error, and a committee that is cancelled and resumed", async () => {
  const held = gate("position");
  const { page, link, audit, see, press, follow } = await serving(await advisors(held.fault));
  await page.goto("/journal");
  await see("Paste the token");
  await audit();
  await page.goto(link);
  await follow("Calibration", "Nothing to score yet");
  await follow("Journal", "No decisions yet");
  await page.goto("/nowhere");
  await see("There is no such page");
  await audit();

  await page.goto("/");
  await page.getByLabel("The decision").fill(`هل نغلق الفرع؟ 支店を閉鎖すべきか ${"w".repeat(120)}`);
  await page.getByText("Or put it to a committee").click();
  await page.getByRole("radio", { name: /Credit Union/ }).check();
  await press("See the estimate");
  await press("Convene the committee");
  await see(/Positions: 0 of/);
  await press("Cancel the run");
  await see("This run was cancelled");
  await audit();
  held.open();
  await press("Resume");
  await press("Skip and see the verdict");
  await see("Download the minutes");
  await audit();

  await press("Sign out");
  await see("Paste the token");
});
