import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addEvalMake } from "../../src/cli/commands/eval-make.js";
import { readQuestions } from "../../src/eval/read-questions.js";
import { makeQuestions } from "../../src/library/evaluation/make.js";
import { ranked, solveDossier, solveMeeting } from "./solvers.js";

const LEVELS = [1, 2, 3, 4, 5];
const COUNT = 150;
const shareOf = (questions, isSo) => questions.filter(isSo).length / questions.length;
const lowest = (options, score) => options.toSorted((a, b) => score(a) - score(b));

describe.each(LEVELS)("dossiers at difficulty %i", (difficulty) => {
  const dossiers = makeQuestions("dossiers", { count: COUNT, seed: 11, difficulty });

  test("the papers alone give the key's costs, and the answer by a clear margin", () => {
    const [least, most] = [
      [6, 10],
      [4, 6],
      [2, 3.5],
      [1, 2],
      [0.5, 0.8],
    ][difficulty - 1];
    for (const dossier of dossiers) {
      const solved = solveDossier(dossier);
      for (const [index, { cost, allowed }] of dossier.key.values.entries()) {
        expect(Math.abs(solved[index].cost - cost), dossier.id).toBeLessThan(0.51);
        expect(solved[index].allowed, dossier.id).toBe(allowed);
      }
      const [best, next] = ranked(solved);
      const margin = (next.cost / best.cost - 1) * 100;
      expect(best.option).toBe(dossier.answer);
      expect(margin).toBeGreaterThan(least - 0.05);
      expect(margin).toBeLessThan(most + 0.05);
    }
  });

  test("they are short enough, and single mistakes change the winner", () => {
    for (const { question, papers, key } of dossiers) {
      const text = question + papers.map(({ text }) => text).join("");
      expect(text.length).toBeLessThan(16_000);
      expect(text).not.toMatch(/undefined|NaN|£-|£0\b(?!\.)/);
      expect(key.traps.filter(({ leadsTo }) => leadsTo).length).toBeGreaterThanOrEqual(
        [1, 2, 4, 7, 12][difficulty - 1],
      );
    }
  });

  test("no shortcut does much better than chance", () => {
    const quote = ({ papers }, firm) => papers.find(({ name }) => name.endsWith(firm)).text;
    const orders = {
      place: ({ options }) => options,
      name: ({ options }) => options.toSorted(),
      headline: ({ key }) => lowest(key.values, ({ headline }) => headline).map(({ option }) => option),
      rate: (one) => lowest(one.options, (firm) => Number(/rate: £([\d.]+)/.exec(quote(one, firm))[1])),
      length: (one) => lowest(one.options, (firm) => quote(one, firm).length),
      mentions: (one) => lowest(one.options, (firm) => JSON.stringify(one.papers).split(firm).length),
    };
    const { length } = dossiers[0].options;
    for (const [name, order] of Object.entries(orders)) {
      for (let rank = 0; rank < length; rank++) {
        const share = shareOf(dossiers, (dossier) => order(dossier)[rank] === dossier.answer);
        expect(share, `${name} ${rank}`).toBeLessThan(1 / length + 0.14);
      }
    }
  });
});

describe.each(LEVELS)("split facts at difficulty %i", (difficulty) => {
  const meetings = makeQuestions("split-facts", { count: COUNT, seed: 11, difficulty });
  const costOfAnswer = (meeting, values) => values.find(({ option }) => option === meeting.answer).cost;

  test("all the facts give the answer, and neither the common ones nor any member's do", () => {
    for (const meeting of meetings) {
      const { facts, members, key, id } = meeting;
      const solved = solveMeeting(meeting, facts);
      expect(solved, id).toEqual(key.values.map(({ option, cost, allowed }) => ({ option, cost, allowed })));
      const [best, next] = ranked(solved);
      expect(best.option).toBe(meeting.answer);
      expect(next.cost / best.cost).toBeGreaterThan(1.015);
      expect(new Set(facts).size).toBe(4 * [2, 3, 4, 6, 7][difficulty - 1]);

      const hands = members.map((_, member) => facts.filter((_, index) => index % members.length === member));
      for (const hand of [[], ...hands]) {
        const alone = solveMeeting(meeting, hand);
        expect(ranked(alone)[0].cost, id).toBeLessThan(costOfAnswer(meeting, alone));
      }
    }
  });

  test("the answer is spread over the places, and over the quotes above the lowest", () => {
    const { length } = meetings[0].options;
    for (let rank = 0; rank < length; rank++) {
      const byQuote = ({ key, answer }) => lowest(key.values, ({ headline }) => headline)[rank].option === answer;
      expect(shareOf(meetings, ({ options, answer }) => options[rank] === answer)).toBeLessThan(1 / length + 0.12);
      expect(shareOf(meetings, byQuote)).toBeLessThan(1 / (length - 1) + 0.12);
    }
  });
});

describe.each(["dossiers", "split-facts"])("eval make %s", (kind) => {
  async function make(...args) {
    const stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    try {
      const command = new Command().exitOverride();
      addEvalMake(command);
      await command.parseAsync(["make", kind, ...args], { from: "user" });
      return stdout.mock.calls.map(([text]) => text).join("");
    } finally {
      stdout.mockRestore();
    }
  }

  test("a seed gives the same bytes whatever the count, and another seed gives other questions", async () => {
    const [two, five] = [await make("--count", "2", "--seed", "7"), await make("--count", "5", "--seed", "7")];
    expect(two.trim().split("\n")).toHaveLength(2);
    expect(five.slice(0, two.length)).toBe(two);
    const [other] = JSON.parse(await make("--count", "1", "--seed", "8", "--json"));
    expect(five).not.toContain(other.question);
  });

  test("its file is read back without the key, and is never overwritten", async () => {
    const folder = mkdtempSync(join(tmpdir(), "council-make-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "set.jsonl");
    expect(JSON.parse(await make("--count", "3", "--out", file, "--json"))).toEqual({ file, kind, count: 3 });
    const written = readFileSync(file, "utf8");
    await expect(make("--seed", "2", "--count", "1", "--out", file)).rejects.toThrow(/exists already/);
    expect(readFileSync(file, "utf8")).toBe(written);

    const questions = await readQuestions(file);
    const answers = makeQuestions(kind, { count: 3 }).map(({ answer }) => answer);
    expect(questions.map(({ options, answer }) => options[answer])).toEqual(answers);
    expect(JSON.stringify(questions)).not.toContain("leadsTo");
  });

  test("a count or a difficulty out of range is refused with the range", async () => {
    await expect(make("--count", "0")).rejects.toThrow(/from 1 to 2000/);
    await expect(make("--difficulty", "6")).rejects.toThrow(/from 1 to 5/);
  });
});
