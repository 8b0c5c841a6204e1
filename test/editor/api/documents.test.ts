import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { documentOf, EditorDocument, followDocuments } from '../../../src/extension/documents/document';
import { whyNotEditable } from '../../../src/extension/documents/edit';
import { followAnchors } from '../../../src/language/anchors';
import { gamesOf } from '../../../src/language/document-games';
import { readPgnFile } from '../../../src/node/files/pgn-file';
import { showFile, until } from '../documents';

const run = vscode.commands.executeCommand;

const GAME = '[Event "Open"]\r\n\r\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\r\n\r\n';

describe('a document of the editor', () => {
  it('slices as a string does, between CR and LF too', async () => {
    const text = 'a\r\n\r\nb😀\r\n';
    const document = documentOf((await showFile('slices.txt', text)).document);
    for (let start = 0; start < 12; start++) {
      for (let end = start; end < 12; end++) assert.equal(document.slice(start, end), text.slice(start, end));
    }
  });

  it('has the same games as the command line, in every file of the corpus and with each line end', async function () {
    const corpus = join(vscode.extensions.getExtension('plyline.plyline')?.extensionPath ?? '', '../shared/corpus');
    if (!existsSync(corpus) && !process.env.PLYLINE_NEEDS_SHARED) this.skip();
    const files = readdirSync(corpus, { recursive: true, encoding: 'utf8' }).filter((name) => /\.pgn$/i.test(name));
    assert.ok(files.length > 100);
    // As plain text and from no file, so that the extension itself spends no time on them.
    class PgnDocument extends EditorDocument {
      override get layout() {
        return 'pgn' as const;
      }
    }
    let content = '';
    const provider = vscode.workspace.registerTextDocumentContentProvider('corpus', {
      provideTextDocumentContent: () => content,
    });
    for (const file of files) {
      const texts: string[] = [];
      for await (const { text } of readPgnFile(join(corpus, file))) texts.push(text.replace(/^\ufeff/, ''));
      for (const lineEnd of ['\n', '\r\n']) {
        const expected = texts.map((text) => text.replace(/\r\n?|\n/g, lineEnd));
        content = expected.join('');
        const uri = vscode.Uri.from({ scheme: 'corpus', path: `/${lineEnd.length}/${file}.txt` });
        const document = new PgnDocument(await vscode.workspace.openTextDocument(uri));
        const games = gamesOf(document);
        const found = Array.from({ length: games.count }, (_, index) => games.spanAt(index));
        assert.deepEqual(
          found.map(({ start, end }) => document.slice(start, end)),
          content.trim() ? expected : [],
          file,
        );
      }
    }
    provider.dispose();
  });

  it('keeps the cursor and the anchors through thousands of edits, its own or not, and their undo', async () => {
    const editor = await showFile('thousands.txt', GAME.repeat(400));
    const document = documentOf(editor.document);
    const offsetsOf = (pattern: RegExp) => [...editor.document.getText().matchAll(pattern)].map(({ index }) => index);
    const moves = () => offsetsOf(/Bb5/g).map((offset) => ({ offset, lost: false }));
    const anchors = moves();
    const subscriptions = vscode.Disposable.from(
      followDocuments(),
      followAnchors(document, () => anchors),
    );
    const cursor = editor.document.positionAt(anchors[200].offset + 1);
    editor.selection = new vscode.Selection(cursor, cursor);

    assert.ok(await document.apply(offsetsOf(/ [2-3a*]/g).map((start) => ({ start, end: start, text: ' {so}' }))));
    assert.deepEqual(anchors, moves());
    await until(() => editor.document.offsetAt(editor.selection.active) === anchors[200].offset + 1, 5000);
    await editor.edit((builder) => {
      for (const offset of offsetsOf(/\{so/g)) builder.insert(editor.document.positionAt(offset + 1), 'just\n');
    });
    assert.deepEqual(anchors, moves());
    for (const gone of ['just', '{so}']) {
      await run('undo');
      await until(() => !editor.document.getText().includes(gone));
      assert.deepEqual(anchors, moves());
    }
    subscriptions.dispose();
  });

  it('keeps them through a change that is large enough to be made as a rewrite, and its undo', async () => {
    const text = `${`{${'long '.repeat(2000)}}\r\n`.repeat(150)}Bb5\r\n*\r\n`;
    const editor = await showFile('rewritten.txt', text);
    const document = documentOf(editor.document);
    const anchor = { offset: text.indexOf('Bb5'), lost: false };
    const changes: number[] = [];
    const subscriptions = vscode.Disposable.from(
      followDocuments(),
      followAnchors(document, () => [anchor]),
      vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => changes.push(contentChanges.length)),
    );
    const cursor = editor.document.positionAt(anchor.offset);
    editor.selection = new vscode.Selection(cursor, cursor);
    const comments = [...text.matchAll(/\{.*\}/g)];
    assert.ok(
      await document.apply(
        comments.map(({ index, 0: old }) => ({ start: index, end: index + old.length, text: '{}' })),
      ),
    );
    assert.equal(editor.document.getText(), text.replaceAll('long ', ''));
    assert.deepEqual([changes[0], anchor], [2, { offset: 600, lost: false }]);
    await until(() => editor.document.offsetAt(editor.selection.active) === 600, 5000);
    await run('undo');
    await until(() => editor.document.getText() === text);
    assert.deepEqual(anchor, { offset: text.indexOf('Bb5'), lost: false });
    subscriptions.dispose();
  });
});

describe('a read-only editor', () => {
  const readonlyInclude = (value: unknown) =>
    vscode.workspace.getConfiguration('files').update('readonlyInclude', value, vscode.ConfigurationTarget.Global);
  const ways = {
    'for the session': [
      () => run('workbench.action.files.setActiveEditorReadonlyInSession'),
      () => run('workbench.action.files.resetActiveEditorReadonlyInSession'),
    ],
    'by a setting': [() => readonlyInclude({ '**/locked*': true }), () => readonlyInclude(undefined)],
  };

  for (const [name, [lock, unlock]] of Object.entries(ways)) {
    it(`${name} is refused, and asking changes nothing`, async () => {
      const { document } = await showFile(`locked ${name}.pgn`, GAME);
      const state = async () => [document.version, (await vscode.workspace.fs.stat(document.uri)).mtime];
      const before = await state();
      assert.equal(await whyNotEditable(document), undefined);
      await lock();
      assert.match(await until(() => whyNotEditable(document)), /locked .*\.pgn is read-only/);
      assert.equal(await documentOf(document).apply([{ start: 0, end: 0, text: ' ' }]), false);
      await run('plyline.annotateGame');
      assert.deepEqual(await state(), before);
      await unlock();
      await until(async () => !(await whyNotEditable(document)));
    });
  }
});
