// How often the related decision is among the candidates that framing is shown. Run `npm run build` first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preview } from "../dist/index.js";
import { buildJournal, idFor, LANGUAGES, readSet } from "./recall/journal.mjs";

const folder = mkdtempSync(join(tmpdir(), "council-recall-"));
try {
  for (const [language, withWords] of LANGUAGES.flatMap((one) => [false, true].map((words) => [one, words]))) {
    const place = await buildJournal(folder, language, { withWords });
    const journal = `${language} ${withWords ? "with" : "without"} search words`;
    const { pairs, retold } = readSet(language);
    const sets = { "key words replaced": pairs.map((pair) => pair[3]), "names of things kept": retold };
    for (const [name, texts] of Object.entries(sets)) {
      const ranks = [];
      for (const [index, text] of texts.entries()) {
        const { history } = await preview(text, { ...place, model: "host:bench" });
        ranks.push(history.findIndex(({ id }) => id === idFor(language, index)) + 1);
      }
      const within = (most) => ranks.filter((rank) => rank > 0 && rank <= most).length;
      console.log(
        `${journal}, ${name}: ${within(Infinity)} of ${ranks.length} among the candidates, ${within(1)} first`,
      );
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
