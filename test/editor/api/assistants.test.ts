import assert from 'node:assert/strict';
import { after, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { showFile, until } from '../documents';

const SERVER = 'plyline.plyline/Plyline';
const toolNamed = (name: string) =>
  vscode.lm.tools.find((tool) => new RegExp(`plyline.*_${name}$`, 'i').test(tool.name));

async function ask(name: string, input: object): Promise<string> {
  const { content } = await vscode.lm.invokeTool(toolNamed(name)?.name ?? name, {
    input,
    toolInvocationToken: undefined,
  });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join();
}

// Editors before 1.101 have no such servers.
('registerMcpServerDefinitionProvider' in vscode.lm ? describe : describe.skip)('the server for assistants', () => {
  after(() => vscode.commands.executeCommand('workbench.mcp.stopServer', SERVER));

  it("is started by the editor, searches, and reads the workspace's games", async () => {
    await showFile('asked.pgn', '[White "Asked"]\r\n\r\n1. Na3 Nh6 2. Nb1 *\r\n');
    await until(async () => {
      await vscode.commands.executeCommand('workbench.mcp.startServer', SERVER);
      return toolNamed('explore') !== undefined;
    });
    assert.match(await ask('analyze', { position: 'f3 e5 g4', depth: 3 }), /#-1 {2}2\.\.\. Qh4#/);
    assert.match(await ask('explore', { position: 'Na3 Nh6', player: 'Asked' }), /2\. Nb1 +1 .*asked\.pgn/s);
  });
});
