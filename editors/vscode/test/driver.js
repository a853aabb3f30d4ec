// Edits examples/java through VS Code's own commands, and writes the outcome into the file that AMBIT_OUTCOME names.
const assert = require("node:assert");
const fs = require("node:fs");
const vscode = require("vscode");

const run = vscode.commands.executeCommand;

async function eventually(what, ask) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await new Promise((done) => setTimeout(done, 100))) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function use() {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "shop/Main.java");
  const editor = await vscode.window.showTextDocument(uri);
  const document = editor.document;
  assert.ok(vscode.extensions.getExtension("ambit.ambit"), "the extension is not installed");
  await eventually("the extension to start", () => vscode.extensions.getExtension("ambit.ambit").isActive);
  const at = (text, more = 0) => document.positionAt(document.getText().indexOf(text) + more);
  const errors = () => vscode.languages.getDiagnostics(uri).filter((d) => d.severity === vscode.DiagnosticSeverity.Error);

  const definition = await eventually("the definition", async () => (await run("vscode.executeDefinitionProvider", uri, at("cart.total", 6)))[0]);
  assert.match(definition.uri.path, /Cart\.java$/);

  await editor.edit((edit) => edit.insert(at("var cart"), "Deque<String> names = new ArrayD;\n"));
  const proposals = await run("vscode.executeCompletionItemProvider", uri, at("ArrayD", 6));
  const first = proposals.items.reduce((a, b) => ((a.sortText ?? "~") <= (b.sortText ?? "~") ? a : b));
  await editor.insertSnippet(first.insertText, first.range);
  assert.match(document.getText(), /new ArrayDeque<>\(\);/);

  await eventually("each error, once", () => errors().length === 2);
  const actions = await run("vscode.executeCodeActionProvider", uri, errors()[0].range, "quickfix", 5);
  await vscode.workspace.applyEdit(actions.find((action) => action.title === "Add all missing imports").edit);
  await eventually("the errors to go", () => errors().length === 0);

  await vscode.workspace.applyEdit(await run("vscode.executeDocumentRenameProvider", uri, at("var cart", 5), "basket"));
  assert.match(document.getText(), /basket\.total\(\)/);
}

exports.activate = () => {
  use().then(
    () => fs.writeFileSync(process.env.AMBIT_OUTCOME, "all done"),
    (error) => fs.writeFileSync(process.env.AMBIT_OUTCOME, error.stack),
  );
};
