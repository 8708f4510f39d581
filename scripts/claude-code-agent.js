// Stands in for the model behind the real Claude Code client. It gives no advice: every answer is a placeholder.
import { placeholderAnswer } from "../dist/testing.js";

const PREFIX = "mcp__plugin_decision-council_council__council_";
const FRAME = { language: "en", options: [{ label: "Rebuild" }, { label: "Buy" }], leansTo: 0 };
const MOST_MESSAGES = 80;

const textsOf = (content) => (typeof content === "string" ? [content] : content.map((part) => part.text ?? ""));
const use = (name, input) => ({ tool: PREFIX + name, input });

export const isSeat = ({ tools = [] }) => tools.some(({ name }) => name === "StructuredOutput");

/** Plays a seat, the agent that follows the skill, or one of its sub-agents, as the request shows. */
export function reply(body) {
  const { tools = [], messages } = body;
  if (isSeat(body)) return { tool: "StructuredOutput", input: placeholderAnswer(tools[0].input_schema, FRAME) };
  const parts = messages.flatMap(({ content }) => (typeof content === "string" ? { text: content } : content));
  const turn = {
    said: textsOf(parts).join("\n"),
    last: parts.findLast(({ type }) => type === "tool_use")?.name,
    results: parts.filter(({ type }) => type === "tool_result").map(({ content }) => textsOf(content)),
  };
  if (messages.length > MOST_MESSAGES) return { text: `This is going round in circles: ${turn.results.slice(-3)}` };

  const has = (name) => tools.some((tool) => tool.name === PREFIX + name);
  if (!has("start")) {
    if (has("set_up") && turn.last === "ToolSearch") return use("set_up", {});
    return { tool: "ToolSearch", input: { query: "council", max_results: 30 } };
  }
  const [, id, step] = /Answer run (\w+), step (\S+)/.exec(turn.said) ?? [];
  return step ? asSubAgent(turn, id, step) : asClerk(turn);
}

function asClerk({ said, last, results }) {
  if (!last || last === "ToolSearch" || last === `${PREFIX}set_up`) {
    return use("start", { decision: /ARGUMENTS: (.+)/.exec(said)?.[1], mode: "quick", context: ["notes.md"] });
  }
  const id = /^id: (.+)/m.exec(results.flat().join("\n"))?.[1];
  const result = results.at(-1).join("\n");
  if (last === "Agent") return /^ *done$/m.test(result) ? use("next", { id }) : { text: result };
  if (/^status: running/m.test(result)) return use("wait", { id });
  if (!/^status: waiting/m.test(result)) return { text: result };
  const prompt = `Answer run ${id}, step ${/^- (.+)/m.exec(result)[1]}`;
  return { tool: "Agent", input: { description: "Answer a step", prompt, run_in_background: false } };
}

function asSubAgent({ last, results }, id, step) {
  if (!last || last === "ToolSearch") return use("next", { id, step });
  const result = results.at(-1).join("\n");
  if (last === `${PREFIX}submit`) return { text: result.startsWith("Accepted") ? "done" : result };
  const cursor = /council_more with cursor "(.+)"/.exec(result)?.[1];
  if (cursor) return use("more", { cursor });
  const schema = /JSON Schema of your answer:\n(.+)/.exec(results.map(([page]) => page).join(""))?.[1];
  return schema ? use("submit", { id, step, answer: placeholderAnswer(JSON.parse(schema), FRAME) }) : { text: result };
}
