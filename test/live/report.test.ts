import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { renderReport } from "../../src/views/report.js";
import { council, declined, MARKUP, troubled, withText } from "../views/fixtures.js";

let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
});
afterAll(() => browser?.close());

/** Serves the page from memory at a phone's width, and notes everything else that the browser asks for or reports. */
async function open(html: string) {
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const address = "http://localhost/report.html";
  const incidents: string[] = [];
  page.on("console", (message) => incidents.push(message.text()));
  page.on("pageerror", (error) => incidents.push(error.message));
  await page.route("**", (route) => {
    if (route.request().url() === address) return route.fulfill({ contentType: "text/html", body: html });
    incidents.push(`fetched ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(address);
  return { page, incidents };
}

const inGerman = { ...troubled(), brief: { ...council().brief, language: "de" } };

test.each([
  ["English", troubled()],
  ["German", inGerman],
  ["Japanese", troubled("ja")],
  ["Arabic", troubled("ar")],
  ["markup and unbroken words", withText(troubled(), `${MARKUP} ${"w".repeat(120)}`)],
  ["a declined question", withText(declined(), MARKUP)],
])("%s: nothing is fetched or run, and nothing overflows at 375 px", async (_name, record) => {
  const { page, incidents } = await open(renderReport(record));
  const overflowing = await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const outside = [...document.querySelectorAll("main *")].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > 375;
    });
    return {
      width: document.documentElement.scrollWidth,
      outside: outside.map((element) => element.outerHTML.slice(0, 80)),
    };
  });
  expect(overflowing).toEqual({ width: 375, outside: [] });
  expect(incidents).toEqual([]);
  expect(await page.title()).not.toMatch(/^(ran|1)$/);
  await page.close();
});

test("the page's policy stops markup even if some got in", async () => {
  const { page, incidents } = await open(renderReport(council()).replace("<main>", () => `<main>${MARKUP}`));
  expect(await page.title()).toContain("Harbour Logistics");
  expect(incidents.join("\n")).toContain("Content Security Policy");
  expect(incidents.filter((incident) => incident.startsWith("fetched"))).toEqual([]);
  await page.close();
});

test("dark mode is dark on screen; print is light, with every fold open", async () => {
  const { page } = await open(renderReport(council()));
  const look = () =>
    page.evaluate(() => ({
      paper: getComputedStyle(document.body).backgroundColor,
      foldsOpen: document.querySelector("#analyses blockquote")?.checkVisibility(),
    }));
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await look()).toEqual({ paper: "rgb(21, 24, 27)", foldsOpen: false });
  await page.emulateMedia({ colorScheme: "dark", media: "print" });
  expect(await look()).toEqual({ paper: "rgb(255, 255, 255)", foldsOpen: true });
  await page.close();
});
