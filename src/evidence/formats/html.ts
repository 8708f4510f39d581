import { compile, type DomNode, type FormatCallback } from "html-to-text";
import { Parser } from "htmlparser2";
import { InputError } from "../../core/errors.js";
import { checkLength, figure, LIMITS } from "../limits.js";
import { CELL_SEPARATOR, type Extracted, TextBuilder } from "./extracted.js";

const WIDEST_SPAN = 100;

function childrenOf(node: DomNode, names: string[]): DomNode[] {
  return node.children.flatMap((child) => {
    if (names.includes(child.name ?? "")) return [child];
    return child.children && child.name !== "table" ? childrenOf(child, names) : [];
  });
}

function spanOf(attribute = ""): number {
  return Math.min(WIDEST_SPAN, Math.max(1, Number.parseInt(attribute, 10) || 1));
}

/** A row to a line. A cell that spans rows is repeated, so that every row can be read alone. */
const table: FormatCallback = (element, walk, builder) => {
  const rows = childrenOf(element, ["tr"]);
  builder.openBlock({ leadingLineBreaks: 2 });
  // A table that holds tables is page layout.
  if (rows.length === 0 || childrenOf(element, ["table"]).length > 0) {
    walk(element.children, builder);
  } else {
    walk(childrenOf(element, ["caption"]), builder);
    const textOf = (cell: DomNode): string => {
      let text = "";
      builder.openBlock({ leadingLineBreaks: 0 });
      walk(cell.children, builder);
      builder.closeBlock({
        trailingLineBreaks: 0,
        blockTransform: (content) => {
          text = content.replace(/\s+/g, " ").trim();
          return "";
        },
      });
      return text;
    };
    const grid: string[][] = rows.map(() => []);
    let length = 0;
    rows.forEach((row, top) => {
      let column = 0;
      for (const cell of childrenOf(row, ["td", "th"])) {
        while (grid[top]?.[column] !== undefined) column++;
        const [text, width] = [textOf(cell), spanOf(cell.attribs?.colspan)];
        const spanned = grid.slice(top, top + spanOf(cell.attribs?.rowspan));
        length += text.length * spanned.length;
        checkLength(length);
        for (const cells of spanned) for (let i = 0; i < width; i++) cells[column + i] = i === 0 ? text : "";
      }
    });
    builder.openBlock({ leadingLineBreaks: 1 });
    builder.closeBlock({ blockTransform: () => grid.map((cells) => cells.join(CELL_SEPARATOR)).join("\n") });
  }
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  const marks = "#".repeat(Number(element.name?.slice(1)));
  builder.closeBlock({ trailingLineBreaks: 2, blockTransform: (text) => `${marks} ${text.replace(/\s+/g, " ")}` });
};

const toText = compile({
  wordwrap: false,
  // The default cuts long input without failing.
  limits: { maxInputLength: Infinity },
  formatters: { rows: table, marked: heading },
  selectors: [
    { selector: "table", format: "rows" },
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, format: "marked" })),
    ...["td", "th", "dt", "dd", "title", "caption", "figcaption"].map((selector) => ({ selector, format: "block" })),
    ...["img", "svg", "template"].map((selector) => ({ selector, format: "skip" })),
    ...["s", "del", "strike"].map((selector) => ({
      selector,
      format: "inlineSurround",
      options: { prefix: "[struck out: ", suffix: "]" },
    })),
    { selector: "sup", format: "inlineSurround", options: { prefix: "^", suffix: "" } },
    { selector: "a", options: { ignoreHref: true } },
    { selector: "ul", options: { itemPrefix: "- " } },
  ],
});

/** Streams through the markup, so that too much or too deep is refused before a tree is built. */
function checkSize(html: string): void {
  let [elements, depth] = [0, 0];
  new Parser({
    onopentag(_, { rowspan, colspan }) {
      elements += spanOf(rowspan) * spanOf(colspan);
      if (elements > LIMITS.htmlElements)
        throw new InputError(
          `It holds more than ${figure(LIMITS.htmlElements)} elements. Split it, or save it as text.`,
        );
      if (++depth > LIMITS.htmlDepth)
        throw new InputError(`Its elements are nested more than ${LIMITS.htmlDepth} deep. Save it as text or PDF.`);
    },
    onclosetag: () => depth--,
  }).end(html);
}

/** Headings become sections, because a line of the extracted text is hard to find in the original. */
export function readHtml(html: string): Extracted {
  checkSize(html);
  const builder = new TextBuilder();
  for (const line of toText(html).split("\n")) {
    const title = /^#{1,6} (.{1,60})/u.exec(line)?.[1]?.trim();
    if (title) builder.section(`under "${title}"`);
    builder.line(line);
  }
  return builder.build();
}
