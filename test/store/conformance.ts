import { expect, onTestFinished, test, vi } from "vitest";
import { deleteRun, getDecision, getRun, listRuns, recordOutcome, resume, searchJournal } from "../../src/index.js";
import { openWorkspace } from "../../src/library/workspace.js";
import { failure } from "../../src/testing.js";
import { decide, modelWith } from "../journal/helpers.js";

const AT = "2026-03-01T10:00:00.000Z";
const LONG = 60_000;
export const runOf = (id, more = {}) => ({
  id,
  protocol: "council",
  question: id,
  startedAt: AT,
  status: "stopped",
  ...more,
});
const entryOf = (key, value = key) => ({ type: "input", name: key, value, key, at: AT });
const idsOf = (runs) => runs.map(({ id }) => id);
const many = (length, make) => Promise.all(Array.from({ length }, (_, index) => make(index)));

export async function storeAt(place, more = {}) {
  const workspace = await openWorkspace({ ...place, ...more });
  onTestFinished(workspace.close);
  return workspace.store;
}

export const QUESTIONS = {
  lease: "Should we renew the lease on the harbour warehouse?",
  leases: "Sell the orchard, or go on leasing it? The orchard loses money.",
  german: "Sollen wir den Mietvertrag für das Lager kündigen?",
  chinese: "我们应该续签仓库的租约吗？",
  arabic: "هل نجدد العقد مع المورد؟",
  hindi: "क्या हमें गोदाम बेचना चाहिए?",
  hiring: "Should we hire a second glazier for the warehouse?",
};

/** What every store must do. `newPlace` gives the library's options for an empty one. */
export function conformance(newPlace) {
  test("runs are listed in pages, with none skipped or repeated when they share a start", async () => {
    const store = await storeAt(await newPlace());
    for (const id of ["b", "a-2", "a1", "a_0"]) await store.createRun(runOf(id), []);
    await store.createRun(
      runOf("new", { startedAt: "2026-04-01T00:00:00.000Z", status: "queued", askedBy: "ann" }),
      [],
    );
    const pages = [await store.listRuns({ limit: 2 })];
    while (pages.at(-1).length > 0) pages.push(await store.listRuns({ limit: 2, after: pages.at(-1).at(-1) }));
    expect(pages.map(idsOf)).toEqual([["new", "a-2"], ["a1", "a_0"], ["b"], []]);
    expect(idsOf(await store.listRuns({ limit: 9, idPrefix: "a_" }))).toEqual(["a_0"]);
    expect(await store.listRuns({ limit: 9, statuses: ["queued"] })).toMatchObject([
      { askedBy: "ann", dispatched: true },
    ]);
    expect(await store.readRun("a")).toBeNull();
  });

  test("the first entry under a key stands, and a reader that follows parallel appends misses none", async () => {
    const store = await storeAt(await newPlace());
    await store.createRun(runOf("r"), [entryOf("input:documents")]);
    expect(new Set((await many(8, (n) => store.append("r", entryOf("same", n)))).map(({ value }) => value)).size).toBe(
      1,
    );
    let writing = true;
    const writes = many(120, (n) => store.append("r", entryOf(`k${n}`))).finally(() => (writing = false));
    const seen = [];
    const follow = async () => seen.push(...(await store.readLogFrom("r", { after: seen.at(-1)?.position })));
    while (writing) await follow();
    await writes.then(follow);
    expect(seen).toHaveLength(122);
    expect(seen.map(({ entry }) => entry)).toEqual(await store.readLog("r"));
    expect(await store.readLogFrom("r", { withoutInputs: true, limit: 1 })).toMatchObject([{ entry: { key: "same" } }]);
    expect(await store.entriesUnder("k7")).toEqual(new Map([["r", entryOf("k7")]]));
    expect(await store.entriesUnder("k7", [])).toEqual(new Map());
    await expect(store.append("gone", entryOf("k"))).rejects.toThrow("not in the store");
  });

  test("any text comes back as it went in", async () => {
    const store = await storeAt(await newPlace());
    const text = "nul \u0000 half \ud83d and \udc00 whole 😀 \uffff0041 '\"\\ %_ $1 zebra";
    await store.createRun(runOf("r", { question: text }), [entryOf(text)]);
    expect((await store.readRun("r")).question).toBe(text);
    expect(await store.append("r", entryOf(text, "later"))).toEqual(entryOf(text));
    expect(idsOf(await store.search(text, { limit: 5 }))).toEqual(["r"]);
    expect(await store.runsHolding(text, "%_ $1")).toEqual(["r"]);
    expect(await store.runsHolding(text, "%zebra")).toEqual([]);
  });

  test("search finds words in any script, and ranks the rarer first", async () => {
    const store = await storeAt(await newPlace());
    for (const [id, question] of Object.entries(QUESTIONS)) await store.createRun(runOf(id, { question }), []);
    const found = async (text) => idsOf(await store.search(text, { limit: 9 }));
    const texts = ["LEASE", "Verträge", "租约", "عقد", "गोदाम", "warehouse glazier", '"orchard" NEAR(*'];
    expect((await Promise.all(texts.map(found))).map((ids) => ids[0])).toEqual([
      "lease",
      "german",
      "chinese",
      "arabic",
      "hindi",
      "hiring",
      "leases",
    ]);
    expect(await found("zebrafish")).toEqual([]);
  });

  test("parallel requests with one idempotency key make one run", async () => {
    const store = await storeAt(await newPlace());
    const ids = await many(6, (n) =>
      store.createRun(runOf(`r${n}`), [entryOf("k")], { key: "once", fingerprint: `r${n}` }),
    );
    expect([...new Set(ids)]).toEqual(idsOf(await store.listRuns({ limit: 9 })));
    expect(await store.findRequest("once")).toEqual({ id: ids[0], fingerprint: ids[0] });
  });

  test("a name has one token, and revoking it ends its sessions", async () => {
    const store = await storeAt(await newPlace());
    const add = (hash, kind) => store.addCredential({ hash, name: "ann", kind, createdAt: AT, expiresAt: null });
    expect([await add("t1", "token"), await add("t2", "token"), await add("s", "session")]).toEqual([
      true,
      false,
      true,
    ]);
    expect(await store.listTokens()).toEqual([await store.findCredential("t1")]);
    expect([await store.revokeCredentials("ann"), await store.revokeCredentials("ann")]).toEqual([true, false]);
    expect([await store.findCredential("s"), await add("t2", "token")]).toEqual([null, true]);
  });

  test("parallel reservations never pass the limit, and parallel turns never repeat", async () => {
    const store = await storeAt(await newPlace());
    const reserve = (n) => store.reserve({ key: `k${n}`, runId: "r", usd: 0.1 }, { since: AT, limitUsd: 0.3 });
    expect((await many(9, reserve)).filter(Boolean)).toHaveLength(3);
    await store.settle((await store.openReservations())[0].key, 0.02);
    expect(await store.openReservations()).toHaveLength(2);
    expect(await store.committedUsd(AT)).toBeCloseTo(0.22);
    expect(await store.committedUsd("2999-01-01T00:00:00Z")).toBe(0);
    expect(new Set(await many(9, () => store.takeTurn("critic")))).toEqual(new Set(await many(9, (n) => n)));
  });

  test("one of many claims wins, whatever the claimants' clocks say, and a replaced holder cannot write", async () => {
    const place = await newPlace();
    const stores = await many(5, () => storeAt(place));
    await stores[0].createRun(runOf("r"), []);
    const won = await many(5, (n) => stores[n].claim("r", { holder: `h${n}`, termMs: LONG }, null));
    expect(won.filter(Boolean)).toHaveLength(1);
    const [first, second, holder] = [stores[won.indexOf(true)], stores[won.indexOf(false)], `h${won.indexOf(true)}`];
    const skewed = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10 * LONG);
    expect(await second.claim("r", { holder: "next", termMs: LONG }, null)).toBe(false);
    skewed.mockRestore();

    await first.renew("r", { holder, termMs: -1 });
    // PostgreSQL gives holders some time after it has started.
    await expect.poll(() => second.claim("r", { holder: "next", termMs: LONG }, null), { timeout: LONG }).toBe(true);
    await expect(first.append("r", entryOf("late"))).rejects.toThrow("taken over");
    await expect(first.setStatus("r", "waiting")).rejects.toThrow("taken over");
    expect(await first.renew("r", { holder, termMs: LONG })).toBe("lost");
    await first.release("r", holder);
    expect([(await second.readRun("r")).holder, await second.readLog("r")]).toEqual(["next", []]);
  });

  test("a job gets a run only while it is due", async () => {
    const store = await storeAt(
      await newPlace().then((place) => ({ ...place, job: { leaving: new AbortController().signal } })),
    );
    const claim = () => store.claim("r", { holder: "h", termMs: LONG }, null);
    await store.createRun(runOf("r", { status: "queued" }), []);
    await store.cancel("r");
    expect([await claim(), (await store.readRun("r")).status]).toEqual([false, "stopped"]);
    await store.enqueue("r", null);
    await store.endJob("r", { afterMs: LONG, isRetry: true });
    expect([await claim(), await store.dueRuns(9), (await store.readRun("r")).retries]).toEqual([false, [], 1]);
    await store.enqueue("r", null);
    expect([await store.dueRuns(9), await claim()]).toEqual([[{ id: "r", holder: null }], true]);
    expect(await store.enqueue("r", null)).toBe(false);
  });

  test("a council is stopped, resumed, judged, recalled and deleted", async () => {
    const place = await newPlace();
    await storeAt(place);
    const { id } = await decide(place, "Should we replace the billing system?", { advise: () => failure("credit") });
    expect(await getRun(id, place)).toMatchObject({ status: "stopped", stop: { cause: "credit" } });
    const { record } = await resume(id.slice(0, 5), { ...place, model: modelWith().model });
    expect((await getRun(id, place)).record).toEqual(record);
    const store = await storeAt(place);
    expect(await store.awaitingReview("2999-01-01")).toEqual([id]);
    await recordOutcome(id, { ...place, result: "success", note: "The quokka was content." });
    expect((await getDecision(id, place)).outcome.result).toBe("success");
    expect(await store.awaitingReview("2999-01-01")).toEqual([]);
    expect(idsOf(await store.readScorecards({ withResult: true }))).toEqual([id]);
    expect(idsOf(await store.search("quokka", { limit: 3, recallable: true }))).toEqual([id]);
    await deleteRun(id, place);
    expect([await listRuns(place), await searchJournal("quokka", place), await store.readLog(id)]).toEqual([
      [],
      [],
      [],
    ]);
  });

  test("evaluations are kept apart from the journal", async () => {
    const workspace = await openWorkspace(await newPlace());
    onTestFinished(workspace.close);
    await workspace.withEvaluations((store) => store.createRun(runOf("eval-1"), []));
    expect(await workspace.store.listRuns({ limit: 9 })).toEqual([]);
    expect(await workspace.withEvaluations((store) => store.readRun("eval-1"))).toMatchObject({ id: "eval-1" });
  });
}
