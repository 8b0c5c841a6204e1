import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { after, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { positionIn, showFile, until } from '../documents';

// Other tests share the workspace, so these use an opening that no one else plays.
const FEN = 'rnbqkbnr/1pppppp1/p6p/8/8/P6P/1PPPPPP1/RNBQKBNR w KQkq - 0 3';
const game = (moves: string) => `[Event "Club"]\r\n[White "Müller"]\r\n\r\n${moves} *\r\n\r\n`;

const nameOf = ({ path }: vscode.Uri) => path.slice(path.lastIndexOf('/') + 1);
const inWorkspace = (name: string) =>
  vscode.Uri.joinPath(vscode.workspace.workspaceFolders?.[0]?.uri as vscode.Uri, name);
const write = (name: string, bytes: Buffer) => vscode.workspace.fs.writeFile(inWorkspace(name), bytes);

async function references({ document }: vscode.TextEditor, text: string) {
  const at = positionIn(document, text);
  const found = await vscode.commands.executeCommand<vscode.Location[]>(
    'vscode.executeReferenceProvider',
    document.uri,
    at,
  );
  return found
    .map(({ uri, range }) => `${nameOf(uri)}:${range.start.line + 1}:${range.start.character + 1}`)
    .sort()
    .join(' ');
}

async function count({ document }: vscode.TextEditor, text: string) {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    positionIn(document, text),
  );
  const words = hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join();
  return /in\W+(\d+)\W+of\W+your/.exec(words.replaceAll('&nbsp;', ' '))?.[1];
}

describe('the collection', () => {
  const settings = () => vscode.workspace.getConfiguration('plyline.repertoire');
  after(() => settings().update('white', undefined, true));

  it('finds a position in games, variations and notes, and follows edits and files', async () => {
    await write('edge/closed.pgn', Buffer.from(game('1. e4') + game('1. h3 h6 2. a3 a6 3. e4'), 'latin1'));
    await write('edge-notes.md', Buffer.from(`# Plans\n\nFrom ${FEN} go on.\n`));
    const editor = await showFile('edge.pgn', game('1. a3 a6 2. h3 h6') + game('1. a3 h6 2. b3 (2. h3 a6)'));
    const all = 'closed.pgn:9:16 edge-notes.md:3:6 edge.pgn:4:16 edge.pgn:9:23';
    assert.equal(await references(editor, 'h6'), all);
    await until(async () => (await count(editor, 'h6')) === '2');

    await editor.edit((builder) => builder.insert(new vscode.Position(0, 0), game('1. h3 a6 2. a3 h6')));
    assert.equal(
      await references(editor, 'h6'),
      'closed.pgn:9:16 edge-notes.md:3:6 edge.pgn:14:23 edge.pgn:4:16 edge.pgn:9:16',
    );
    await editor.edit((builder) => builder.delete(new vscode.Range(0, 0, 5, 0)));
    assert.equal(await references(editor, 'h6'), all);

    await write('edge/closed.pgn', Buffer.from(game('1. h3 h6 2. a3 a6')));
    assert.match(await references(editor, 'h6'), /^closed.pgn:4:16 edge-notes/);
    await vscode.workspace.fs.rename(inWorkspace('edge'), inWorkspace('edge-moved'));
    await until(async () => /^closed.pgn:4:16 edge-notes/.test(await references(editor, 'h6')));
    await vscode.workspace.fs.delete(inWorkspace('edge-moved'), { recursive: true });
    const notes = await vscode.window.showTextDocument(inWorkspace('edge-notes.md'));
    assert.equal(await references(notes, 'rnbq'), 'edge-notes.md:3:6 edge.pgn:4:16 edge.pgn:9:23');
    await editor.document.save();
  });

  it('flags two answers to one position, each with a link to the other, until one is changed', async () => {
    await write('white/queens.pgn', Buffer.from('1. d4 Nf6 2. c4 e6 3. Nc3 *\n'));
    const editor = await showFile('white/french.pgn', '1. d4 e6 2. c4 Nf6 3. Nf3 *\n');
    await settings().update('white', 'white', true);
    const flagged = (name: string) =>
      vscode.languages.getDiagnostics(inWorkspace(name)).filter(({ code }) => code === 'two-answers');
    const here = await until(() => flagged('white/french.pgn')[0]);
    const there = await until(() => flagged('white/queens.pgn')[0]);
    assert.equal(editor.document.getText(here.range), 'Nf3');
    assert.match(here.message, /two answers to this position: 3\. Nf3 here, and 3\. Nc3 elsewhere/);
    const links = [here, there].map(({ relatedInformation }) => relatedInformation?.[0]?.location);
    assert.deepEqual(
      links.map((link) => link && [nameOf(link.uri), link.range.start.character]),
      [
        ['queens.pgn', 22],
        ['french.pgn', 22],
      ],
    );
    await editor.edit((builder) => builder.replace(here.range, 'Nc3'));
    await until(() => flagged('white/french.pgn').length + flagged('white/queens.pgn').length === 0);
    await editor.document.save();
  });

  it('reads what files.exclude hides, and a linked folder once', async () => {
    const files = vscode.workspace.getConfiguration('files');
    await files.update('exclude', { '**/shelf': true }, true);
    try {
      await write('shelf/old.pgn', Buffer.from(game('1. a4 a5 2. h4 h5')));
      await write('shelf/.trash/gone.pgn', Buffer.from(game('1. h4 h5 2. a4 a5')));
      symlinkSync(inWorkspace('shelf').fsPath, inWorkspace('linked').fsPath, 'junction');
      const editor = await showFile('rooks.pgn', game('1. a4 h5 2. h4 a5'));
      await until(async () => (await references(editor, 'a5')) === 'old.pgn:4:16 rooks.pgn:4:16');
      const at = positionIn(editor.document, 'a5');
      const found = await vscode.commands.executeCommand<vscode.Location[]>(
        'vscode.executeReferenceProvider',
        editor.document.uri,
        at,
      );
      assert.ok(found.some(({ uri }) => uri.path.endsWith('/shelf/old.pgn')));
    } finally {
      await files.update('exclude', undefined, true);
    }
  });

  it('finds a repertoire named in another letter case, and takes one file out of its folder', async () => {
    await write('Lines/b.pgn', Buffer.from('1. b3 e5 2. Bb2 *\n'));
    const { document } = await showFile('Lines/a.pgn', '1. b3 e5 2. e3 *\n');
    const flags = () => vscode.languages.getDiagnostics(document.uri).filter(({ code }) => code === 'two-answers');
    for (const name of ['LINES/*.PGN', 'lines']) {
      await settings().update('white', undefined, true);
      await until(() => flags().length === 0);
      await settings().update('white', [name], true);
      await until(() => flags().length === 1);
    }
    let isDone = false;
    void vscode.commands.executeCommand('plyline.useAsRepertoire', document.uri).then(() => (isDone = true));
    await setTimeout(1000);
    await vscode.commands.executeCommand('workbench.action.quickOpenSelectPrevious');
    await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    await until(() => isDone && flags().length === 0);
    assert.deepEqual(settings().get('white'), ['lines', '!Lines/a.pgn']);
    await settings().update('white', undefined);
  });
});
