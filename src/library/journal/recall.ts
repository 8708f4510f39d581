import type { PastDecision } from "../../core/record/council.js";
import { pastDecisionOf } from "../../journal/past.js";
import type { Workspace } from "../workspace.js";

/** Framing reads one line of each, so a wide net costs little. */
const MOST_CANDIDATES = 20;

/** Past decisions that may be related to this text. Framing says which are. */
export async function candidatesFor({ store }: Workspace, text: string): Promise<PastDecision[]> {
  const runs = await store.search(text, { limit: MOST_CANDIDATES, recallable: true });
  return (await store.readDecisions(runs.map(({ id }) => id))).map(pastDecisionOf);
}
