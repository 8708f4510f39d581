import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { placeholderAnswer } from "../../src/testing.js";
import { command, DECISION, scratch, script } from "../support/council.js";
import { provider } from "../support/provider.js";

const QUICK = ["--mode", "quick", "--model", "openai:gpt-5"];
const json = async (...args) => JSON.parse((await command(...args)).stdout);

test("a council prints its verdict to stdout and plain progress to stderr, and can be found again", async () => {
  const { place } = await provider(undefined, { chair: { recommendation: "Buy \u001b]0;owned\u0007it $(now)." } });
  const { code, stdout, stderr } = await command(
    [DECISION, "quick", "--model", "openai:gpt-5", "--out", "my reports"],
    place,
  );
  const [{ id }] = await json(["list", "--json"], place);
  expect(code).toBe(0);
  expect(stdout).toContain("it $(now).");
  expect(stdout).toContain(`council outcome ${id}`);
  expect(stderr).toMatch(/openai:gpt-5/);
  expect(stdout + stderr + (await command(["list"], place)).stdout).not.toContain("\u001b");
  expect((await command(["show", id.slice(0, 3)], place)).stdout).toContain(stdout);

  expect((await command(["show", id, "--summary"], place)).stdout).toMatch(/^## Verdict.*answer\.reasoning/s);

  const { files } = await json(["show", id, "--json"], place);
  expect(files.report).toContain("my reports");
  const again = await json(["report", id, "--out", "again", "--json"], place);
  expect(readFileSync(again.report, "utf8")).toBe(readFileSync(files.report, "utf8"));
});

test("a long decision comes over stdin, and --json is the record", async () => {
  const { place } = await provider();
  const decision = `${DECISION} ${"It has failed before. ".repeat(2_000)}`.trim();
  const record = await json(["-", ...QUICK, "--json"], place, decision);
  expect(record).toMatchObject({ formatVersion: 1, status: "done", protocol: "council", question: decision });
  expect(existsSync(record.files.transcript)).toBe(true);
});

test("triage declines with status 3", async () => {
  const { place } = await provider(undefined, { frame: { triage: "fact", reply: "It is 5432." } });
  expect(await command(["Which port?", ...QUICK], place)).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("It is 5432."),
  });
});

test.each([
  [["lst"], /no command "lst"/],
  [[DECISION, "--budget", "2,50"], /decimal point/],
  [[DECISION, "--frobnicate"], /unknown option/],
  [[DECISION, "--model", "host:me", "--context", "absent.pdf"], /absent\.pdf/],
  [["show", "zzz"], /council list/],
  [["resume"], /No run/],
])("%j is bad usage", async (args, message) => {
  expect(await command(args, scratch())).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test.each(["SIGINT", "SIGKILL"])("after %s the run resumes without paying again", async (signal) => {
  const { place, steps } = await provider(({ step }) => {
    if (step !== "chair/consensus") return undefined;
    running.child.kill(signal);
    return { text: "{}{}", breaks: "silence" };
  });
  const running = command([DECISION, ...QUICK], place);
  const { code, stderr } = await running;
  const [{ id, status }] = await json(["list", "--json"], place);
  expect(status).toBe("stopped");
  if (signal === "SIGINT") expect([code, stderr]).toEqual([1, expect.stringContaining(`council resume ${id}`)]);
  expect((await json(["resume", "--json"], place)).status).toBe("done");
  expect(steps().slice(4)).toEqual(["chair/consensus", "chair/consensus/2"]);
});

test("doctor names what is wrong with each model", async () => {
  const { place } = await provider(({ format }) =>
    format === "google" ? { status: 401, body: { error: { message: "No" } } } : undefined,
  );
  const { code, stdout } = await command(
    ["doctor", "--model", "openai:gpt-5", "--model", "google:gemini-2.5-pro"],
    place,
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/ok +openai:gpt-5: answers.*FAILED +google:gemini-2\.5-pro: .*API_KEY/s);
});

describe("configuration", () => {
  function configured(project) {
    const place = scratch();
    mkdirSync(place.home);
    writeFileSync(join(place.home, "config.yaml"), "model: host:user\nmode: deep\n");
    if (project) writeFileSync(join(place.cwd, "council.yaml"), project);
    return place;
  }

  test.each([
    ["host:user", "", {}, []],
    ["host:project", "model: host:project", {}, []],
    ["host:env", "model: host:project", { COUNCIL_MODEL: "host:env" }, []],
    ["host:flag", "model: host:project", { COUNCIL_MODEL: "host:env" }, ["--model", "host:flag"]],
  ])("%s wins over those below it", async (model, project, env, flags) => {
    const preview = await json([DECISION, "--dry-run", "--json", ...flags], { ...configured(project), env });
    expect(preview).toMatchObject({ mode: "deep", recipients: [{ model }] });
  });

  test.each(["env:\n  OPENAI_BASE_URL: http://127.0.0.1:9", "baseUrl: http://127.0.0.1:9"])(
    "a project may not say %j",
    async (line) => {
      const { code, stderr } = await command([DECISION, "--dry-run"], configured(`model: host:x\n${line}`));
      expect([code, stderr]).toEqual([2, expect.stringMatching(/council\.yaml, line [23]/)]);
    },
  );
});

describe("the host driver", () => {
  const answerTo = async (request, fields) =>
    JSON.stringify(placeholderAnswer(request.schema, fields ?? (await script()(request))));
  const start = (place) => json([DECISION, "--mode", "quick", "--model", "host:agent", "--json"], place);

  test("takes parallel submits from separate processes to a finished run", async () => {
    const place = scratch();
    let run = await start(place);
    expect(Object.keys(run.requests[0])).toEqual(["step", "system", "prompt", "schema"]);
    while (run.status === "waiting") {
      const twice = [...run.requests, ...run.requests];
      const submits = twice.map(async (request) =>
        command(["submit", run.id, request.step, "-"], place, await answerTo(request)),
      );
      expect((await Promise.all(submits)).map(({ code }) => code)).toEqual(twice.map(() => 0));
      run = await json(["next", run.id, "--json"], place);
    }
    expect(run).toMatchObject({ status: "done", requests: [], driver: "host", usage: { calls: 5, estimated: true } });
  });

  test("tells an invalid answer what to correct, and refuses a conflicting or an early one", async () => {
    const place = scratch();
    const { id, requests } = await start(place);
    const send = async (fields, step = "frame") =>
      command(["submit", id, step, "-"], place, await answerTo(requests[0], fields));
    for (const _ of ["first", "repeated"]) {
      expect(await send({ stakes: "vast" })).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/stakes.*submit it again/s),
      });
    }
    expect((await command(["next", "--step", "frame"], place)).stdout).toContain("could not be used");
    expect((await send({ stakes: "low" })).code).toBe(0);
    expect(await send({ stakes: "high" })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/different answer/),
    });
    expect(await send({}, "chair/consensus")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/waits for advise/),
    });
  });
});

test("a damaged store is named as such, and left as it is", async () => {
  const place = scratch();
  const [path, bytes] = [join(place.home, "council.db"), "not SQLite ".repeat(500)];
  mkdirSync(place.home);
  writeFileSync(path, bytes);
  expect(await command(["list"], place)).toMatchObject({ code: 1, stderr: expect.stringMatching(/damaged.*backup/) });
  expect(readFileSync(path, "utf8")).toBe(bytes);
});
