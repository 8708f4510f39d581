// How often the related decision is among the candidates that framing is shown. Run `npm run build` first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preview } from "../dist/index.js";
import { buildJournal, idFor, LANGUAGES, readSet } from "./recall/journal.mjs";

const folder = mkdtempSync(join(tmpdir(), "council-recall-"));
try {
  for (const language of LANGUAGES) {
    const place = await buildJournal(folder, language);
    const ranks = [];
    for (const [index, [, , , rephrasing]] of readSet(language).pairs.entries()) {
      const { history } = await preview(rephrasing, { ...place, model: "host:bench" });
      const rank = history.findIndex(({ id }) => id === idFor(language, index)) + 1;
      if (rank === 0) console.error(`  missed: ${rephrasing}`);
      ranks.push(rank);
    }
    const within = (most) => ranks.filter((rank) => rank > 0 && rank <= most).length;
    console.log(
      `${language}: ${within(Infinity)} of ${ranks.length} among the candidates, ${within(5)} in the first five, ${within(1)} first`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
