// A table of text with a row of headings, as the games' reports and sheets have them.

import { h } from "./dom.js";

const FEW_COLUMNS = 4;
const PROSE_LETTERS = 24;

/** A wide one turns into a list of labelled cells where there is no room for it. */
export function reportTable({ columns, rows }) {
  if (!rows.length) return null;
  const prose = rows.some((row) => row.at(-1).length > PROSE_LETTERS);
  const wide = prose || columns.length > FEW_COLUMNS;
  const cell = (text, index) => {
    const last = index === columns.length - 1;
    return h("td", { "data-label": columns[index], class: prose && last ? "prose" : "" }, text);
  };
  return h(
    ".report-place",
    h(
      "table.report",
      { class: wide ? "wide" : "" },
      h(
        "thead",
        h(
          "tr",
          columns.map((column) => h("th", column)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) => h("tr", row.map(cell))),
      ),
    ),
  );
}
