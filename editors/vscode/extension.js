// Starts "ambit lsp" for the four languages, and starts it again when its settings change.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = ["java", "decaf", "tiger", "cymbol"].map((language) => ({ scheme: "file", language }));

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function deactivate() {
  const last = client;
  client = undefined;
  if (last?.isRunning()) await last.dispose();
}

/**
 * @param {vscode.OutputChannel} outputChannel
 * @returns {Promise<void>}
 */
async function start(outputChannel) {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("ambit");
  const command = settings.get("path", "ambit");
  const args = ["lsp", ...settings.get("arguments", [])];
  client = new LanguageClient("ambit", "ambit", { command, args }, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not start "${command}". Install ambit, or check the settings ambit.path and ambit.arguments.`);
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
  const output = vscode.window.createOutputChannel("ambit");
  let started = start(output);
  const restart = () => (started = started.finally(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("ambit.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ambit") && restart()),
  );
  return started;
}

module.exports = { activate, deactivate };
