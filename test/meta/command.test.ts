import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PLANTED, simulate } from "../../bench/meta-journals.mjs";
import { meta } from "../../src/index.js";
import { renderMetaSummary } from "../../src/views/meta/summary.js";
import { command, scratch } from "../support/council.js";
import { journalOf, run, seat } from "./journal.js";

const pageIn = (folder) => readFileSync(join(folder, "council-meta.html"), "utf8");

test("an empty journal and a thin one say so, and claim nothing", async () => {
  expect(await command(["meta"], scratch())).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("no decisions"),
  });
  const place = await journalOf(simulate(5, 1, PLANTED));
  const { stdout } = await command(["meta"], place);
  for (const text of [stdout, pageIn(join(place.home, "reports"))]) {
    expect(text).toContain("Too little data");
    expect(text).toContain("n = 5, too few");
    expect(text).not.toMatch(/Findings|NaN|undefined/);
  }
});

test("the terminal, the page and the summary give the findings, and the JSON is the library's", async () => {
  const place = await journalOf(simulate(200, 1, PLANTED));
  const figures = await meta(place);
  const { stdout } = await command(["meta", "--out", "pages"], place);
  for (const text of [stdout, pageIn(join(place.cwd, "pages")), renderMetaSummary(figures)]) {
    expect(text).toContain("Red Team overrates risk");
    expect(text).toContain("Executor does best on technical decisions");
    expect(text).toContain("observational");
  }
  expect(JSON.parse((await command(["meta", "--json"], place)).stdout)).toEqual({ ...figures, page: null });
});

test("names and assumptions stay text", async () => {
  const text = "<img src=x> \u001b[2J [link](x)";
  const one = run({
    forecasters: [seat(text, { A: 60 })],
    assumptions: [text],
    biases: [text],
    outcome: { assumptions: [{ index: 0, held: false }] },
  });
  const place = await journalOf([one, one]);
  const { stdout } = await command(["meta"], place);
  expect(stdout).toContain("<img src=x>");
  expect(stdout).not.toContain("\u001b");
  expect(pageIn(join(place.home, "reports"))).toContain("&lt;img src=x&gt;");
  expect(pageIn(join(place.home, "reports"))).not.toContain("<img");
  expect(renderMetaSummary(await meta(place))).not.toMatch(/(?<!\\)(<img|\[link)/);
});

test("a folder that cannot be written to still leaves the figures, and names the remedy", async () => {
  const place = await journalOf([run()]);
  writeFileSync(join(place.cwd, "taken"), "");
  const { code, stdout, stderr } = await command(["meta", "--out", "taken"], place);
  expect(code).toBe(2);
  expect(stdout).toContain("Brier score");
  expect(stderr).toContain("--out");
});
