// Offers `plyline mcp` to the editor's assistants. The editor starts it when one of them first needs it.

import { homedir } from 'node:os';
import * as vscode from 'vscode';
import type { Platform } from './engines/platform';
import { readEngineSettings } from './engines/settings';

/** What VS Code 1.101 added. The typings are those of the oldest editor that Plyline runs in. */
interface McpApi {
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => { cwd?: vscode.Uri };
  readonly lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<void>; provideMcpServerDefinitions(): object[] },
    ): vscode.Disposable;
  };
}

function serverArguments(platform: Platform): string[] {
  const { enginePath, options } = readEngineSettings(platform);
  const engineOptions = Object.entries(options).map(([name, value]) => `--engine-option=${name}=${value}`);
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  return [
    'mcp',
    ...(enginePath ? [`--engine=${enginePath}`, ...engineOptions] : []),
    ...folders.map(({ uri }) => uri.fsPath),
  ];
}

export function registerAssistants(context: vscode.ExtensionContext, platform: Platform): void {
  const { McpStdioServerDefinition: Definition, lm } = vscode as McpApi;
  if (!Definition || !lm?.registerMcpServerDefinitionProvider) return;
  const changes = new vscode.EventEmitter<void>();
  const provideMcpServerDefinitions = (): object[] => {
    const args = [context.asAbsolutePath('dist/cli.js'), ...serverArguments(platform)];
    // The editor's own program serves as Node.js, which the user may not have.
    const env = { ELECTRON_RUN_AS_NODE: '1' };
    const server = new Definition('Plyline', process.execPath, args, env, context.extension.packageJSON.version);
    // An engine's relative paths never start from a workspace.
    server.cwd = vscode.Uri.file(homedir());
    return [server];
  };
  context.subscriptions.push(
    changes,
    vscode.workspace.onDidChangeWorkspaceFolders(() => changes.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('plyline.engine') && changes.fire(),
    ),
    lm.registerMcpServerDefinitionProvider('plyline', {
      onDidChangeMcpServerDefinitions: changes.event,
      provideMcpServerDefinitions,
    }),
  );
}
