import type { BlockContent, PhrasingContent, RootContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { oneLine, paragraphsOf, plain } from "./text.js";

/** Markdown is built as a tree and escaped by its serialiser, so a string can never become markup. */

export type Block = BlockContent;
export type Inline = string | PhrasingContent;

function phrasing(parts: readonly Inline[]): PhrasingContent[] {
  return parts.map((part) =>
    typeof part === "string" ? { type: "text", value: plain(part).replace(/\s+/g, " ") } : part,
  );
}

export function strong(text: string): Inline {
  return { type: "strong", children: phrasing([oneLine(text)]) };
}

export function code(text: string): Inline {
  return { type: "inlineCode", value: plain(text).replace(/\n/g, " ") };
}

export function heading(depth: 1 | 2 | 3 | 4, ...parts: Inline[]): Block {
  return { type: "heading", depth, children: phrasing(parts) };
}

export function paragraph(...parts: Inline[]): Block {
  return { type: "paragraph", children: phrasing(parts) };
}

export function labelled(label: string, ...parts: Inline[]): Block {
  return paragraph(strong(`${label}:`), " ", ...parts);
}

/** Free text with its paragraphs and line breaks. */
export function prose(text: string): Block[] {
  return paragraphsOf(plain(text)).map((lines) =>
    paragraph(
      ...lines
        .split("\n")
        .flatMap((line, index): Inline[] => (index ? [{ type: "break" }, line.trim()] : [line.trim()])),
    ),
  );
}

export function quote(children: Block[]): Block {
  return { type: "blockquote", children };
}

/** No block at all when there are no items. */
export function list(items: readonly (string | Block[])[], { ordered = false } = {}): Block[] {
  const children = items.map((item) => ({
    type: "listItem" as const,
    spread: false,
    children: typeof item === "string" ? [paragraph(item)] : item,
  }));
  return items.length ? [{ type: "list", ordered, spread: false, children }] : [];
}

export function table(columns: readonly string[], rows: readonly (readonly string[])[]): Block {
  return {
    type: "table",
    children: [columns, ...rows].map((cells) => ({
      type: "tableRow",
      children: cells.map((cell) => ({ type: "tableCell", children: phrasing([cell]) })),
    })),
  };
}

export function markdown(blocks: RootContent[]): string {
  return toMarkdown(
    { type: "root", children: blocks },
    { bullet: "-", extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );
}
