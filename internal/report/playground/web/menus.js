import { byId } from "../../explore/web/dom.js";

/** @typedef {{name: string, text: string, table: string}} Example */
/** @typedef {{name: string, parsers: string[], tables: string[], runs: boolean, examples: Example[]}} Language see catalog.go */

/** @type {Record<string, string | undefined>} */
const LABELS = { lalr: "LALR(1)", ll1: "LL(1)", undo: "Undo stack", bst: "Plain tree", tree: "Balanced tree", hash: "Persistent hash" };

/** @param {string} id */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** The choice of language, example, parser and table. */
export class Menus {
  lang = menu("lang");
  example = menu("example");
  parser = menu("parser");
  table = menu("table-kind");

  /** @param {Language[]} languages */
  constructor(languages) {
    this.languages = languages;
    this.language = languages[0];
    this.lang.append(...languages.map(({ name }) => new Option(name[0].toUpperCase() + name.slice(1), name)));
  }

  /** Sets the menus for a language. A value that it does not have gives way to its default. @param {Language} language @param {{parser: string, table: string}} options */
  set(language, { parser, table }) {
    this.language = language;
    this.lang.value = language.name;
    const prompt = Object.assign(new Option("Examples", ""), { disabled: true });
    this.example.replaceChildren(prompt, ...language.examples.map(({ name }) => new Option(name)));
    offer(this.parser, language.parsers, parser);
    offer(this.table, language.tables, table);
    for (const element of document.querySelectorAll("#run, #tabs :is([value=layout], [value=code], [value=run])")) {
      element.toggleAttribute("hidden", !language.runs);
    }
  }

  /** Names the example that the editor holds, if it is one. @param {string} text */
  showExample(text) {
    this.example.value = this.language.examples.find((example) => example.text === text)?.name ?? "";
  }
}

/** @param {HTMLSelectElement} select @param {string[]} values @param {string} chosen */
function offer(select, values, chosen) {
  select.hidden = values.length === 0;
  select.replaceChildren(...values.map((value) => new Option(LABELS[value] ?? value, value, false, value === chosen)));
}
