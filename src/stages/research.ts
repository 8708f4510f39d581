import { z } from "zod";
import type { Document } from "../core/documents.js";
import { bullets, lines, paragraphs, quoted } from "../core/prompt.js";
import type { Research } from "../core/record/common.js";
import type { PromptPart, Run } from "../core/run.js";
import { ANSWER_TOKENS, listOf, Text } from "./fields.js";
import { excerpt, indexOf } from "./reading.js";

export interface ResearchInput {
  seat: string;
  model: string;
  system: string;
  /** The question, as every seat sees it. */
  matter: PromptPart[];
  /** Who is enquiring, and what they care about. */
  enquirer: string;
  documents: Document[];
}

export interface Enquiry {
  research: Research;
  /** What was found, for this seat's eyes only. */
  parts: PromptPart[];
}

const HITS_PER_QUERY = 2;
const MOST_DOCUMENTS_NAMED = 40;
const OPENING_CHARACTERS = 160;

const WebFindings = listOf(z.object({ finding: Text, url: Text }));

function taskFor(documents: Document[], searchesWeb: boolean): string {
  const openings = documents
    .slice(0, MOST_DOCUMENTS_NAMED)
    .map(({ name, text }) => `${name}: ${text.slice(0, OPENING_CHARACTERS).toWellFormed().replace(/\s+/g, " ")}`);
  return paragraphs(
    openings.length > 0 && quoted(`how the documents begin (${documents.length} in all)`, bullets(openings)),
    lines(
      "Before you take a position, make your own enquiry. Decide which facts would move you one way or the other, and look for those.",
      "queries: two to five searches, each a few words that the text you want would itself contain." +
        (documents.length > 0 ? " Code runs them over the documents, so use the documents' language." : ""),
      searchesWeb &&
        "findings: search the web for public facts such as prices, base rates and rules, and give up to five, each with the url of the page that states it. " +
          "Keep names and private figures out of your searches. If you could not search, leave this empty.",
    ),
  );
}

const bare = (url: string): string => url.replace(/[?#].*$/, "").replace(/\/$/, "");

/** One seat's own enquiry. Null when there is nothing to search or the step fails: the seat still sits. */
export async function enquire(run: Run, input: ResearchInput): Promise<Enquiry | null> {
  const { seat, model, system, matter, enquirer, documents } = input;
  const step = `research/${seat}`;
  const abilities = await run.abilitiesOf(model);
  const searchedWeb = await run.remember(`web/${step}`, () => abilities.searchesWeb);
  if (documents.length === 0 && !searchedWeb) return null;
  const queries = listOf(Text, 1);
  const schema: z.ZodType<{ queries: string[]; findings?: z.infer<typeof WebFindings> }> = searchedWeb
    ? z.object({ queries, findings: WebFindings })
    : z.object({ queries });
  const own = [{ text: enquirer }, { text: taskFor(documents, searchedWeb) }];
  const request = {
    model,
    system,
    shared: matter,
    own,
    schema,
    maxOutputTokens: ANSWER_TOKENS,
    webSearch: searchedWeb,
  };
  const answer = await run.ask(step, request);
  if (!answer.ok) {
    await run.goOnWithout([answer]);
    return null;
  }

  const hits = await run.remember(`hits/${step}`, () => {
    const found = answer.value.queries.flatMap((query) => indexOf(documents).search(query, HITS_PER_QUERY));
    return [...new Map(found.map((hit) => [`${hit.start} ${hit.source}`, hit])).values()];
  });
  const passages = hits.map((hit) => ({ source: hit.source, ...excerpt(documents, hit) }));
  const web = (answer.value.findings ?? []).map((finding) => ({
    ...finding,
    confirmed: answer.sources.some(({ url }) => bare(url) === bare(finding.url)),
  }));
  const found = passages.map(({ source, place, text }) => quoted(`${source}, ${place}`, text));
  const fromWeb = web.map(({ finding, url, confirmed }) => `${finding} (${url}${confirmed ? "" : ", unconfirmed"})`);
  return {
    research: {
      seat,
      queries: answer.value.queries,
      passages: passages.map(({ source, place }) => ({ source, place })),
      searchedWeb,
      web,
    },
    parts: [
      {
        text: found.length > 0 ? paragraphs("Your own searches of the documents led here:", ...found) : "",
        optional: { name: "the passages that its research found", need: 1 },
      },
      {
        text: web.length > 0 ? quoted("what you found on the web", bullets(fromWeb)) : "",
        optional: { name: "its web findings", need: 2 },
      },
    ],
  };
}
