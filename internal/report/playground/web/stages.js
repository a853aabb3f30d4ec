import { byId, fill, html } from "../../explore/web/dom.js";

/** @import { Span } from "../../explore/web/data.js" */
/** @import { Answer, Row } from "./engine.js" */

/** The tabs that show one stage of the front end. */
export const STAGE_TABS = ["tokens", "tree", "layout", "code"];
/** Deeper nodes are not indented further. */
const MAX_DEPTH = 40;

/** Shows the engine's answer. @param {string} stage @param {Answer} answer @param {(at: Span) => void} point frames a row's text */
export function showStage(stage, { rows = [], text, note, failed }, point) {
  const pane = byId("stage");
  const draw = (/** @type {Row} */ { at, depth = 0, cells }) => {
    const row = html("div", "row", stage === "tree" ? nodeCells(cells) : tokenCells(cells));
    row.style.setProperty("--depth", String(Math.min(depth, MAX_DEPTH)));
    row.onclick = () => {
      pane.querySelector(".active")?.classList.remove("active");
      row.classList.add("active");
      point(at);
    };
    return row;
  };
  const hasCodes = stage === "tokens" && rows.some((row) => row.cells[2]);
  const head = html(
    "div",
    "row head",
    ["place", "kind", hasCodes ? "lexer → parser" : "", "text"].map((word) => html("span", "", word)),
  );
  const list = rows.length > 0 && html("div", `rows ${stage}`, stage === "tokens" && head, rows.map(draw));
  const remark = note ?? (!list && !text ? "There is nothing to show." : "");
  fill(pane, list, text && html("pre", "", text), remark && html("pre", failed ? "note failed" : "note", remark));
  if (pane.dataset.stage !== stage) pane.scrollTo(0, 0);
  pane.dataset.stage = stage;
}

/** @param {string[]} cells @returns {HTMLElement[]} */
function tokenCells([place, kind, codes, text]) {
  return [html("span", "place", place), html("span", "", kind), html("span", "place", codes), html("b", "", text)];
}

/** @param {string[]} cells @returns {(HTMLElement | string)[]} */
function nodeCells([role, kind, text, type]) {
  return [
    role && html("span", "place", `${role}: `),
    html("b", "", kind),
    text && ` ${text}`,
    type && html("span", "literal", ` : ${type}`),
  ];
}
