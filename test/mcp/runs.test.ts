import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { getRun } from "../../src/index.js";
import { placeholderAnswer } from "../../src/testing.js";
import { DECISION, scratch, script } from "../support/council.js";
import { fakeClaude } from "../support/fake-claude.js";
import { connect } from "../support/mcp.js";
import { startWireServer } from "../support/wire-server.js";

const QUICK = { decision: DECISION, mode: "quick", model: "openai:gpt-5" };
const SLOWLY = { timeout: 30_000 };

/** A provider whose advisors answer only once they are released. */
async function heldProvider() {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const answer = script({ advise: () => released });
  const wire = await startWireServer(async (request) =>
    JSON.stringify(placeholderAnswer(request.schema, await answer(request))),
  );
  onTestFinished(() => wire.close());
  const advising = () => expect.poll(() => wire.requests.length, SLOWLY).toBe(4);
  return { wire, release, advising, place: { ...scratch(), env: wire.env } };
}

describe("a council", () => {
  it("completes though a step outlasts the client's time-out, with progress on the way", async () => {
    const { place, release, advising } = await heldProvider();
    const mcp = await connect(place);
    const { id, status } = await mcp.call("council_start", QUICK);
    expect(status).toBe("running");
    await advising();

    const heard = [];
    const impatient = { timeout: 2_000, onprogress: ({ message }) => heard.push(message) };
    await expect(mcp.call("council_wait", { id }, impatient)).rejects.toThrow(/timed out/i);
    expect(heard[0]).toMatch(/Answered: frame\.\nUnder way: advise\//);
    expect((await mcp.call("council_wait", { id, seconds: 0 })).status).toBe("running");

    release();
    const { text } = await mcp.settle(id);
    expect(text).toContain("status: done");
    expect(existsSync(/`(.+\.html)`/.exec(text)[1])).toBe(true);
    expect((await mcp.call("council_list")).text).toContain(id);
    expect(JSON.parse((await mcp.call("council_read", { id, part: "record" })).text).id).toBe(id);
  });

  it("goes on when the client and the server have gone", async () => {
    const { place, release, advising } = await heldProvider();
    const first = await connect(place);
    const { id } = await first.call("council_start", QUICK);
    await advising();
    process.kill(first.transport.pid, "SIGKILL");
    await first.client.close();
    release();
    await expect.poll(async () => (await getRun(id, place)).status, SLOWLY).toBe("done");
    expect((await (await connect(place)).settle(id.slice(0, 5))).status).toBe("done");
  });

  it.each(["cancelled", "killed"])("is resumed after it is %s, and framed only once", async (how) => {
    const { place, wire, release, advising } = await heldProvider();
    const mcp = await connect(place);
    const { id } = await mcp.call("council_start", QUICK);
    await advising();
    expect((await mcp.call("council_resume", { id })).text).toContain("still running");
    if (how === "cancelled") expect((await mcp.call("council_cancel", { id })).status).toBe("stopped");
    else process.kill(JSON.parse(readFileSync(join(place.home, "jobs", `${id}.json`), "utf8")).pid, "SIGKILL");
    expect(await mcp.settle(id)).toMatchObject({ status: "stopped", text: expect.stringContaining("council_resume") });
    release();
    await mcp.call("council_resume", { id });
    expect((await mcp.settle(id)).status).toBe("done");
    expect(wire.requests.filter(({ step }) => step.startsWith("frame"))).toHaveLength(1);
  });

  it("reads documents from a project with its own journal, and a dry run sends nothing", async () => {
    const { place, wire, release } = await heldProvider();
    const project = join(place.cwd, "other project");
    mkdirSync(project);
    writeFileSync(join(project, "lease.md"), "The lease ends in March.");
    writeFileSync(join(project, "council.yaml"), "journal: project");
    const mcp = await connect(place);
    const input = { ...QUICK, context: "lease.md", project };
    const preview = JSON.parse((await mcp.call("council_start", { ...input, dryRun: true })).text);
    expect([preview.documents[0].name, wire.requests]).toEqual(["lease.md", []]);
    release();
    const { id } = await mcp.call("council_start", input);
    expect((await mcp.settle(id)).status).toBe("done");
    expect((await mcp.call("council_list")).text).not.toContain(id);
    expect((await mcp.call("council_list", { project })).text).toContain(id);
    expect(wire.requests.find(({ step }) => step === "advise/executor").prompt).toContain("ends in March");
  });

  it("answers to a job's name while the set-up is slow, and can be cancelled there", async () => {
    const place = scratch();
    // A hub that never answers keeps the download, and so the run, from starting.
    const hub = createServer(() => {}).listen(0, "127.0.0.1");
    onTestFinished(() => hub.close().closeAllConnections());
    await new Promise((resolve) => hub.once("listening", resolve));
    const asked = new Promise((resolve) => hub.once("request", resolve));
    const mcp = await connect({ ...place, env: { HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` } });
    const starting = mcp.call("council_start", { ...QUICK, model: "local:trial" });
    await asked;
    const id = readdirSync(join(place.home, "jobs"))[0].replace(/\..*/, "");
    expect(await mcp.call("council_wait", { id, seconds: 0 })).toMatchObject({ id, status: "running" });
    expect((await mcp.call("council_cancel", { id })).text).toContain("cancelled");
    expect((await starting).isError).toBe(true);
  });
});

describe("what goes wrong reaches the client", () => {
  it("with the way to correct the call", async () => {
    const place = scratch();
    const mcp = await connect({ ...place, env: fakeClaude(place.cwd, { loggedIn: false }).env });
    for (const [name, input, remedy] of [
      ["council_start", { question: DECISION }, /council_start takes: decision, mode/],
      ["council_start", { ...QUICK, mode: "thorough" }, /write auto, quick, standard or deep/],
      ["council_start", { ...QUICK, decision: " " }, /no decision/],
      ["council_start", QUICK, /OPENAI_API_KEY/],
      ["council_start", { ...QUICK, model: "claude-code:sonnet" }, /not logged in/],
      ["council_start", { ...QUICK, context: ["absent.pdf"] }, /absent\.pdf/],
      ["council_start", { ...QUICK, project: "relative" }, /absolute path/],
      ["council_wait", { id: "zzz" }, /council_list shows them/],
      ["council_wait", { id: "job-00" }, /There is no job-00/],
      ["council_more", { cursor: "x" }, /Repeat the call/],
    ]) {
      expect(await mcp.call(name, input)).toMatchObject({ isError: true, text: expect.stringMatching(remedy) });
    }
    expect((await mcp.call("council_list")).text).toBe("There are no runs yet.");
  });

  it("when it shows only after the run has begun, and the host can take over", async () => {
    const place = scratch();
    const result = { is_error: true, api_error_status: 401, result: "OAuth token has expired" };
    const mcp = await connect({ ...place, env: fakeClaude(place.cwd, { result }).env });
    const { id } = await mcp.call("council_start", { decision: DECISION, mode: "quick" });
    expect(await mcp.settle(id)).toMatchObject({ status: "stopped", text: expect.stringContaining("auth login") });
    expect((await mcp.call("council_read", { id })).isError).toBe(true);
    expect((await mcp.call("council_resume", { id, model: "host:agent" })).text).toMatch(/waiting[^$]+- frame/);
  });
});
