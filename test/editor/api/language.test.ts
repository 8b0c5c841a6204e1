import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { positionIn, showFile, showUntitled, until } from '../documents';

const run = vscode.commands.executeCommand;

const TWO_GAMES = `[Event "First"]
[White "Anna"]
[Black "Ben"]

1. e4 e5 $14 (1... c5
2. Nf3 (2. c3) d6
3. d4) 2. Nf3 Nc6 3. Bb5 *

[Event "Second"]

1. d4 d5 2. Nf3 Nf6 *
`;

const problemsOf = ({ uri }: vscode.TextDocument): vscode.Diagnostic[] =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Plyline');

const firstProblem = (document: vscode.TextDocument): Promise<vscode.Diagnostic> =>
  until(() => problemsOf(document)[0]);

async function replace(document: vscode.TextDocument, old: string, text: string): Promise<void> {
  const start = positionIn(document, old).translate(0, -1);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(start, start.translate(0, old.length)), text);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

/** The workbench learns of a diagnostic a moment after the extension host does. */
async function applyFirstFix(document: vscode.TextDocument): Promise<void> {
  const { range } = await firstProblem(document);
  const ask = (): Thenable<vscode.CodeAction[]> =>
    run('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
  const edit = await until(async () => (await ask()).find((action) => action.edit)?.edit);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

async function hoverAt(document: vscode.TextDocument, text: string): Promise<string> {
  const hovers = await run<vscode.Hover[]>('vscode.executeHoverProvider', document.uri, positionIn(document, text));
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n');
}

async function copyFenAt(editor: vscode.TextEditor, text: string): Promise<string> {
  const position = positionIn(editor.document, text);
  editor.selection = new vscode.Selection(position, position);
  await vscode.env.clipboard.writeText('');
  await run('plyline.copyFen');
  return vscode.env.clipboard.readText();
}

describe('diagnostics', () => {
  it('come and go as the text is edited, and move with their game', async () => {
    const { document } = await showFile('typing.pgn', TWO_GAMES.replaceAll('\n', '\r\n'));
    await replace(document, 'Nf6 *', 'Nf6 3. Bb5 *');
    const { message, range, severity } = await firstProblem(document);
    assert.match(message, /^Bb5 is illegal: .*e2/);
    assert.deepEqual(
      [document.getText(range), range.start.line, severity],
      ['Bb5', 10, vscode.DiagnosticSeverity.Error],
    );
    await replace(document, '[White', '[Site "Here"]\r\n[White');
    await until(() => problemsOf(document)[0]?.range.start.line === 11);
    await replace(document, 'Nf6 3. Bb5', 'Nf6 3. Bg5');
    await until(() => problemsOf(document).length === 0);
  });

  for (const extension of ['fen', 'epd']) {
    it(`mark the bad line of a .${extension} file`, async () => {
      const { document } = await showFile(
        `list.${extension}`,
        '# two\n4k3/8/8/8/8/8/8/4K3 w - -\n8/8/8/8/8/8/8/4K3 w - -\n',
      );
      const { range, message } = await firstProblem(document);
      assert.deepEqual([document.languageId, range.start.line, problemsOf(document).length], [extension, 2, 1]);
      assert.match(message, /king/);
    });
  }

  it('are withdrawn when the file is no longer PGN', async () => {
    const { document } = await showUntitled('1. e4 e5 2. Ke3', 'pgn');
    await firstProblem(document);
    await vscode.languages.setTextDocumentLanguage(document, 'plaintext');
    await until(() => problemsOf(document).length === 0);
  });
});

describe('quick fixes', () => {
  const cases = [
    ['a slip of the pen', '1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 *', 'Bb6', 'Bb5'],
    ['an unclosed comment', '1. e4 {best e5 2. Nf3 *', 'best', 'best}'],
    ['an unclosed variation', '1. e4 e5 (1... c5 2. Nf3 2. Nc3 Nc6 *', 'Nf3', 'Nf3)'],
    ['an ambiguous move', '1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Nc3 *', 'Nd2', 'Nfd2'],
    ['a result that contradicts a mate', '1. f3 e5 2. g4 Qh4# 1-0', '1-0', '0-1'],
  ] as const;
  for (const [index, [name, game, wrong, right]] of cases.entries()) {
    it(`repair ${name}, and nothing else`, async () => {
      const before = `${TWO_GAMES}\n[Event "Third"]\n\n`;
      const { document } = await showFile(`fix-${index}.pgn`, before + game);
      await applyFirstFix(document);
      assert.equal(document.getText(), before + game.replace(wrong, right));
    });
  }
});

describe('completion', () => {
  async function offers(text: string): Promise<Map<string, vscode.CompletionItem>> {
    const { document } = await showUntitled(text.replace('§', ''), 'pgn');
    const cursor = document.positionAt(text.indexOf('§'));
    const { items } = await run<vscode.CompletionList>('vscode.executeCompletionItemProvider', document.uri, cursor);
    return new Map(items.map((item) => [typeof item.label === 'string' ? item.label : item.label.label, item]));
  }

  it('offers the legal moves, and only those', async () => {
    const items = await offers(`${TWO_GAMES}\n1. e4 f5 2. Qh5+ g§ *`);
    assert.deepEqual([...items.keys()], ['g6']);
  });

  it('offers the tags that a game lacks', async () => {
    const items = await offers('[Event "A"]\n[§]\n\n1. e4 *');
    assert.equal(items.has('Event'), false);
    assert.deepEqual((items.get('Site')?.insertText as vscode.SnippetString | undefined)?.value, 'Site "$1"]');
  });
});

describe('the structure of a PGN file', () => {
  const open = async (): Promise<vscode.TextDocument> => (await showFile('structure.pgn', TWO_GAMES)).document;

  it('is an outline of games and variations', async () => {
    const symbols = await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', (await open()).uri);
    const names = (list: vscode.DocumentSymbol[]): unknown[] =>
      list.map(({ name, children }) => [name, ...names(children)]);
    assert.deepEqual(names(symbols), [['Anna – Ben', ['1... c5', ['2. c3']]], ['Second']]);
  });

  it('is in blocks when there are thousands of games, and the outline and actions follow the screen', async () => {
    const editor = await showFile('many.pgn', '[Event "A"]\n\n1. e4 *\n\n'.repeat(1600));
    const { uri, lineCount } = editor.document;
    const listed = async (): Promise<string> => {
      const blocks = await run<vscode.DocumentSymbol[] | undefined>('vscode.executeDocumentSymbolProvider', uri);
      return `${blocks?.map(({ children }) => children.length)}`;
    };
    const lastLens = async (): Promise<number | undefined> =>
      (await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri)).at(-1)?.range.start.line;
    assert.equal(await listed(), '500,0,0,0');
    assert.ok(((await lastLens()) ?? lineCount) < lineCount / 2);
    editor.revealRange(new vscode.Range(lineCount - 1, 0, lineCount - 1, 0));
    await until(async () => (await listed()) === '0,0,0,100');
    assert.equal(await lastLens(), lineCount - 5);
  });

  it('folds games and variations, and never hides the main line in a variation', async () => {
    const folds = await run<vscode.FoldingRange[]>('vscode.executeFoldingRangeProvider', (await open()).uri);
    assert.deepEqual(folds.map(({ start, end }) => `${start}-${end}`).sort(), ['0-6', '4-5', '8-10']);
  });

  it('has actions above each game', async () => {
    const { uri } = await open();
    const lenses = await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
    const annotate = lenses.filter(({ command }) => command?.command === 'plyline.annotateGame');
    assert.deepEqual(
      annotate.map(({ range, command }) => [range.start.line, command?.arguments]),
      [
        [0, [{ uri: uri.toString(), offset: 0 }]],
        [8, [{ uri: uri.toString(), offset: TWO_GAMES.indexOf('[Event "Second') }]],
      ],
    );
  });
});

describe('hovers and Copy FEN', () => {
  it('explain a glyph and name the opening', async () => {
    const { document } = await showFile('words.pgn', TWO_GAMES);
    assert.match(await hoverAt(document, '$14'), /\+.=.*White is slightly better/);
    assert.match(await hoverAt(document, 'Bb5'), /C60.*Ruy Lopez/);
    assert.match(await hoverAt(document, 'c3'), /B22.*Alapin/);
  });

  const AFTER_C3 = 'rnbqkbnr/pp1ppppp/8/2p5/4P3/2P5/PP1P1PPP/RNBQKBNR b KQkq - 0 2';
  const editors = {
    'a PGN file': () => showFile('copy.pgn', TWO_GAMES),
    'a Markdown fence': () => showFile('copy.md', `# Notes\n\n\`\`\`pgn\n${TWO_GAMES}\`\`\`\n`),
    'a text file': () => showFile('copy.txt', `Dear Ben,\n\n${TWO_GAMES}\nYours, Anna`),
    'an untitled file': () => showUntitled('I expected 1. e4 c5 2. c3 here.'),
  };
  for (const [name, show] of Object.entries(editors)) {
    it(`copy the position at the cursor in ${name}`, async () =>
      assert.equal(await copyFenAt(await show(), 'c3'), AFTER_C3));
  }
});

describe('Format Document', () => {
  async function format({ uri }: vscode.TextDocument): Promise<void> {
    const edit = new vscode.WorkspaceEdit();
    edit.set(uri, (await run<vscode.TextEdit[]>('vscode.executeFormatDocumentProvider', uri, { tabSize: 2 })) ?? []);
    await vscode.workspace.applyEdit(edit);
  }

  it('formats the sound games in the line ends of the file, and leaves a broken one alone', async () => {
    const broken = '[Event "B"]  1.e4   Ke3 *\r\n';
    const { document } = await showFile('format.pgn', `[Event "A"] 1.e4{x}e5 *\r\n${broken}[Event "C"] d4 *`);
    await format(document);
    const first = '[Event "A"]\r\n\r\n1. e4 {x} 1... e5 *\r\n\r\n';
    assert.equal(document.getText(), `${first}${broken}[Event "C"]\r\n\r\n1. d4 *\r\n`);
  });

  for (const count of [2, 500]) {
    it(`leaves the cursor after its move, with ${count} games on each side`, async () => {
      const game = (move: string) => `[Event "A"] 1.e4  e5 2.${move}\r\n Nc6 3.d3 *\r\n`;
      const others = game('Nf3').repeat(count);
      const editor = await showFile(`format-${count}.pgn`, others + game('Bc4') + others);
      const afterMove = () => positionIn(editor.document, 'Bc4').translate(0, 2);
      editor.selection = new vscode.Selection(afterMove(), afterMove());
      await run('editor.action.formatDocument');
      await until(() => editor.document.isDirty && editor.selection.active.isEqual(afterMove()));
    });
  }

  it('waits until a Windows-1252 file is open in its own encoding, and then keeps its bytes', async () => {
    const { document } = await showFile('latin.pgn', Buffer.from('[White "R\xe9ti"] 1.Nf3 *', 'latin1'));
    await format(document);
    assert.equal(document.isDirty, false);
    await vscode.workspace.openTextDocument(document.uri, { encoding: 'windows1252' });
    await until(() => document.getText().includes('Réti'));
    await format(document);
    await document.save();
    const saved = Buffer.from(await vscode.workspace.fs.readFile(document.uri));
    assert.equal(saved.toString('latin1'), '[White "R\xe9ti"]\n\n1. Nf3 *\n');
  });
});

describe('Convert to Standard PGN', () => {
  it('is the quick fix for JSON, and opens the games in a new file', async () => {
    const json = `${JSON.stringify({ id: 'a1', pgn: '[Event "Blitz"]\n\n1. e4 e5 2. Sf3 *' })}\n`;
    const { document } = await showFile('lichess.pgn', json);
    const { range } = await firstProblem(document);
    const ask = () => run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', document.uri, range, 'quickfix');
    await run(await until(async () => (await ask()).find(({ title }) => /Convert/.test(title))?.command?.command));
    const converted = vscode.window.activeTextEditor?.document;
    assert.deepEqual([converted?.isUntitled, converted?.languageId, document.getText()], [true, 'pgn', json]);
    assert.match(converted?.getText() ?? '', /\[Event "Blitz"\].*1\. e4 e5 2\. Nf3 \*/s);
  });
});

describe('the piece letters of the settings', () => {
  const setLetters = (value?: string) =>
    vscode.workspace.getConfiguration('plyline.pgn').update('letters', value, vscode.ConfigurationTarget.Global);

  it('apply at once to a file that is open', async () => {
    const editor = await showFile('letters.pgn', '[FEN "4k3/8/8/8/8/8/3R4/4K3 w - - 0 1"]\n\n1. Rd1 *');
    assert.match(await copyFenAt(editor, 'Rd1'), /3RK3 b/);
    await setLetters('french');
    const asFrench = await copyFenAt(editor, 'Rd1');
    await setLetters(undefined);
    assert.match(asFrench, /3R4\/3K4 b/);
  });
});

describe('Export as HTML', () => {
  it('writes the games of the active file as one page', async () => {
    const { document } = await showFile('export.pgn', TWO_GAMES);
    const target = vscode.Uri.joinPath(document.uri, '..', 'export.html');
    await run('plyline.exportHtml', undefined, target);
    assert.match(Buffer.from(await vscode.workspace.fs.readFile(target)).toString(), /Anna – Ben.*Bb5.*Second/s);
  });
});
