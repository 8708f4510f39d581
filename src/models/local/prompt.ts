import type { Runtime, Token, Weights } from "./runtime.js";

/** The grammar starts at the answer's first brace, so a model that would think aloud is told that it has finished. */
const WITHOUT_THINKING = {
  qwen: { thoughts: "discourage" },
  gemma4: { reasoning: false },
  seed: { thinkingBudget: 0 },
  jinjaTemplate: { reasoning: false },
} as const;

/** Lays a call out in the model's own chat template. A control token spelt out in the text stays text. */
export function chatFormatter({ library }: Runtime, weights: Weights): (system: string, user: string) => Token[] {
  const template = library.resolveChatWrapper(weights, { warningLogs: false, customWrapperSettings: WITHOUT_THINKING });
  return (system, user) => {
    const { contextText } = template.generateContextState({
      chatHistory: [
        { type: "system", text: system },
        { type: "user", text: user },
        { type: "model", response: [] },
      ],
    });
    return contextText.tokenize(weights.tokenizer);
  };
}
