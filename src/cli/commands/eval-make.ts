import { Argument, type Command } from "commander";
import type { MakeOptions, QuestionKind } from "../../library/evaluation/make.js";
import { type JsonFlag, wholeNumber, withJson } from "../flags.js";
import { printJson, say } from "../io.js";

export function addEvalMake(evalCommand: Command): void {
  withJson(evalCommand.command("make").description("generate questions that no model has seen, with computed answers"))
    .addArgument(new Argument("<kind>", "for councils, or for committees").choices(["dossiers", "split-facts"]))
    .option("--count <n>", "how many questions (default: 40)", wholeNumber)
    .option("--seed <n>", "the same seed gives the same questions (default: 1)", wholeNumber)
    .option("--difficulty <level>", "from 1 to 5 (default: 3)", wholeNumber)
    .option("--out <file>", "a new file for the JSON Lines (default: standard output)")
    .action(async (kind: QuestionKind, { json, out, ...options }: JsonFlag & MakeOptions & { out?: string }) => {
      const { asJsonLines, makeQuestions, writeQuestions } = await import("../../library/evaluation/make.js");
      const questions = makeQuestions(kind, options);
      if (out === undefined) {
        if (json) printJson(questions);
        else process.stdout.write(asJsonLines(questions));
        return;
      }
      await writeQuestions(out, questions);
      const count = questions.length;
      if (json) printJson({ file: out, kind, count });
      else await say(`Wrote ${count} question${count === 1 ? "" : "s"} to ${out}.`);
    });
}
