import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';

describe('activation', () => {
  it('registers every command that the manifest declares', async () => {
    const declared: { command: string }[] =
      vscode.extensions.getExtension('plyline.plyline')?.packageJSON.contributes.commands;
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });
});
