// The playground: the explorer's views, fed by the engine each time that the editor's text changes.

import { onAddressChange, pushAddress, readAddress, updateAddress, writeAddress } from "../../explore/web/address.js";
import { byId } from "../../explore/web/dom.js";
import { Explorer } from "../../explore/web/explorer.js";
import { countUpTo, Model } from "../../explore/web/model.js";
import { Editor } from "./editor.js";
import { download, Engine } from "./engine.js";
import { MAX_TEXT, pack, unpack } from "./link.js";
import { Menus } from "./menus.js";
import { Runner } from "./runner.js";
import { STAGE_TABS, showStage } from "./stages.js";

/** @import { Answer, Program } from "./engine.js" */
/** @import { Language } from "./menus.js" */

/** How long typing must pause before the program is analysed, in milliseconds. */
const TYPING_PAUSE = 200;
const FIRST_LANGUAGE = "tiger";

class Playground {
  explorer = new Explorer();
  editor = new Editor(
    () => this.edited(),
    () => this.followCursor(false),
  );
  /** Counts the changes to the program, so that an answer about an earlier one is dropped. */
  version = 0;
  timer = 0;
  /** Whether the program is as the address or a menu gave it, so that the focus is the address's too. */
  untouched = true;
  /** @type {Map<string, Program>} what was last in the editor for each language */
  drafts = new Map();
  /** Stays in the status line until the program changes. */
  remark = "";

  /** @param {{languages: Language[], worker: string, engine: string, engineSize: number}} setup */
  constructor({ languages, worker, engine, engineSize }) {
    const module = download(engine, (bytes) => showProgress(bytes, engineSize));
    this.engine = new Engine(worker, module);
    this.runner = new Runner(new Engine(worker, module));
    this.menus = new Menus(languages);
    this.listen();
    this.restore();
  }

  /** @returns {Program} */
  get program() {
    const { language, parser, table } = this.menus;
    return { language: language.name, parser: parser.value, table: table.value, text: this.editor.text };
  }

  listen() {
    const { menus, runner } = this;
    menus.lang.onchange = () => this.turnTo(this.drafts.get(menus.lang.value) ?? this.example(menus.lang.value, ""));
    menus.example.onchange = () => this.turnTo(this.example(menus.language.name, menus.example.value));
    menus.parser.onchange = menus.table.onchange = () => {
      this.version++;
      this.untouched = true;
      this.analyze();
    };
    runner.input.oninput = () => this.save();
    runner.button.onclick = () => (runner.running ? runner.stop() : this.run());
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && this.run());
    byId("share").onclick = () => this.share();
    byId("panes").addEventListener("tab", () => this.showStage());
    onAddressChange(() => this.restore());
  }

  /** An example, or else the first, of a language, or else of the first. @param {string} name @param {string} file @returns {Program} */
  example(name, file) {
    const { examples, name: language } = this.languageNamed(name);
    const { text, table } = examples.find((example) => example.name === file) ?? examples[0];
    return { language, text, parser: this.menus.parser.value, table: table || this.menus.table.value };
  }

  /** @param {string} name @returns {Language} */
  languageNamed(name) {
    return this.menus.languages.find((language) => language.name === name) ?? this.languageNamed(FIRST_LANGUAGE);
  }

  /** Opens the program that the address holds. */
  async restore() {
    // While the link is unpacked, nothing about the present program may be written over it.
    const version = ++this.version;
    clearTimeout(this.timer);
    this.explorer.timeline.pause();
    const address = readAddress();
    const program = this.example(address.get("lang") ?? "", address.get("example") ?? "");
    let remark = "";
    for (const option of /** @type {const} */ (["parser", "table"])) program[option] = address.get(option) ?? program[option];
    try {
      const [text, input] = ["src", "input"].map((field) => address.get(field));
      if (text) program.text = await unpack(text);
      this.runner.input.value = input ? await unpack(input) : "";
    } catch {
      remark = "The link is damaged, cut short or too large, so this is an example instead.";
    }
    if (version === this.version) this.open(program, remark);
  }

  /** Opens a program as a new entry of the history, so that Back returns to the present one. @param {Program} program */
  async turnTo(program) {
    this.drafts.set(this.menus.language.name, this.program);
    await this.save();
    const tab = readAddress().get("tab");
    pushAddress(tab ? { tab } : {});
    this.open(program, "");
  }

  /** @param {Program} program @param {string} remark */
  open(program, remark) {
    this.menus.set(this.languageNamed(program.language), program);
    this.editor.open(program.text);
    this.runner.clear();
    this.version++;
    Object.assign(this, { untouched: true, remark });
    this.analyze();
  }

  edited() {
    this.version++;
    Object.assign(this, { untouched: false, remark: "" });
    this.explorer.timeline.pause();
    document.body.ariaBusy = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.analyze(), TYPING_PAUSE);
  }

  async analyze() {
    const { version, program, explorer, editor } = this;
    clearTimeout(this.timer);
    document.body.ariaBusy = "true";
    this.menus.showExample(program.text);
    await Promise.all([this.save(), this.engine.lastTurn]);
    if (version !== this.version) return;
    const { file = "Source", data, note } = await this.ask(program, "analysis");
    if (version !== this.version) return;
    showStatus(note ?? this.remark);
    // Without an analysis the views are emptied, so that they do not go on showing an earlier program.
    const scopes = [{ kind: "not analysed", at: /** @type {[number, number]} */ ([0, program.text.length]) }];
    const model = new Model(data ?? { text: program.text, syntax: {}, scopes, symbols: [], names: [], problems: [], events: [] });
    byId("file").textContent = file;
    editor.load(model);
    explorer.load(model, editor);
    if (this.untouched) explorer.restore();
    else this.followCursor(true);
    await this.showStage();
    if (version === this.version) document.body.ariaBusy = "false";
  }

  /** @param {Program} program @param {string} want @returns {Promise<Answer>} */
  async ask(program, want) {
    if (program.text.length <= MAX_TEXT) return this.engine.ask({ ...program, want });
    return { note: `The playground takes up to ${MAX_TEXT.toLocaleString("en")} characters.`, failed: true };
  }

  /** Selects what the cursor is on or, after an edit, the first error or else the name before it. @param {boolean} afterEdit */
  followCursor(afterEdit) {
    const { editor, explorer } = this;
    const { model, cursor } = editor;
    if (!model) return;
    const name = countUpTo(model.names, cursor, ({ at }) => at[0]) - 1;
    const problem = model.data.problems.findIndex((one) => editor.spotOf(one)[0] <= cursor && cursor <= editor.spotOf(one)[1]) + 1;
    const firstError = model.data.problems.findIndex(({ severity }) => severity === "error") + 1;
    editor.following = true;
    if (afterEdit) explorer.show(explorer.focus);
    if (problem || (afterEdit && firstError))
      explorer.show(model.focusOn("problem", problem || firstError, explorer.focus.step) ?? explorer.focus);
    else if (name >= 0 && (afterEdit || cursor <= model.names[name].at[1])) explorer.follow("name", name);
    editor.following = false;
  }

  async showStage() {
    const { version, program } = this;
    const want = byId("panes").dataset.tab ?? "";
    if (!STAGE_TABS.includes(want)) return;
    if (byId("stage").dataset.stage !== want) byId("stage").replaceChildren();
    const answer = await this.ask(program, want);
    if (version === this.version && want === byId("panes").dataset.tab) showStage(want, answer, (at) => this.editor.point(at));
  }

  run() {
    if (this.runner.running || !this.menus.language.runs) return;
    this.explorer.panes.open("run");
    this.runner.run(this.program);
  }

  /** Puts the program into the address. */
  async save() {
    const { version, program } = this;
    const { value } = this.runner.input;
    if (Math.max(program.text.length, value.length) > MAX_TEXT) return false;
    const [src, input] = await Promise.all([pack(program.text), value ? pack(value) : undefined]);
    const options = { parser: program.parser || undefined, table: program.table || undefined };
    if (version === this.version) updateAddress({ lang: program.language, ...options, example: undefined, input, src });
    return true;
  }

  async share() {
    if (!(await this.save())) return showStatus("The program or its input is too long for a link.");
    writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      byId("share").textContent = "Copied";
      setTimeout(() => byId("share").replaceChildren("Copy link"), 1500);
    } catch {
      showStatus("The link is in the address bar: copy it from there.");
    }
  }
}

/** @param {number} bytes @param {number} total */
function showProgress(bytes, total) {
  const megabytes = (/** @type {number} */ n) => (n / 1e6).toFixed(1);
  Object.assign(byId("progress"), { max: total, value: bytes });
  byId("status-text").textContent =
    bytes < total ? `Loading the engine: ${megabytes(bytes)} of ${megabytes(total)} MB` : "Starting the engine";
}

/** Shows a line under the header, or removes it. @param {string} text */
function showStatus(text) {
  byId("status").hidden = !text;
  byId("progress").hidden = true;
  byId("status-text").textContent = text;
}

if (location.protocol === "file:") showStatus("A browser runs the playground only from a web server. Any that serves files will do.");
else new Playground(JSON.parse(byId("setup").textContent ?? ""));
