// Holds the runs that it is sent, several at once, until it is killed.
import { fileURLToPath } from "node:url";
import { convene, conveneCommittee, listRuns, resume } from "../dist/index.js";

const BOARD = fileURLToPath(new URL("../examples/institutions/credit-union-board.yaml", import.meta.url));
const QUESTION = "Our oldest branch loses money. Should we close it?";

async function hold({ kind, options }) {
  const [stored] = await listRuns(options);
  if (stored) return resume(stored.id, options);
  const start = { ...options, options: ["Close it", "Keep it"] };
  return kind === "staged" || kind === "rounds"
    ? conveneCommittee(BOARD, QUESTION, { ...start, protocol: kind })
    : convene(QUESTION, { ...start, mode: kind });
}

process.on("message", async (job) => {
  const result = await hold(job).catch((error) => ({ status: "threw", stop: { message: error.stack } }));
  process.send({ index: job.index, result });
});
process.on("disconnect", () => process.exit());
process.send({});
