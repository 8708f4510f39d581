import type { Runtime, Token, Weights } from "./runtime.js";

/** Lays a call out in the model's own chat template. A control token spelt out in the text stays text. */
export function chatFormatter({ library }: Runtime, weights: Weights): (system: string, user: string) => Token[] {
  const thinks = weights.fileInfo.metadata.tokenizer?.chat_template?.includes("<think>");
  const template = library.resolveChatWrapper(weights, {
    warningLogs: false,
    // The grammar starts at the answer's first brace, so a model that would think aloud is told that it has finished.
    customWrapperSettings: {
      qwen: { thoughts: thinks ? "discourage" : "auto" },
      gemma4: { reasoning: false },
      seed: { thinkingBudget: 0 },
      jinjaTemplate: { reasoning: false },
    },
  });
  // The library opens ChatML with a start token even for a model that was trained without one.
  const strayStart = template.wrapperName === "ChatML" && !weights.tokens.shouldPrependBosToken;
  return (system, user) => {
    const { contextText } = template.generateContextState({
      chatHistory: [
        { type: "system", text: system },
        { type: "user", text: user },
        { type: "model", response: [] },
      ],
    });
    const tokens: Token[] = contextText.tokenize(weights.tokenizer);
    return strayStart && tokens[0] === weights.tokens.bos ? tokens.slice(1) : tokens;
  };
}
