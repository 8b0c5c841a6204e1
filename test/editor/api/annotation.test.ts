import assert from 'node:assert/strict';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { after, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { positionIn, showFile, showUntitled, until } from '../documents';

const { executeCommand } = vscode.commands;

const SCHOLAR = '[Event "One"]\n[White "Ister, Vela"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n';
const FOOL = '[Event "Two"]\n[White "Dovrik, Pell"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n';

const setting = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration('plyline.annotation').update(name, value, vscode.ConfigurationTarget.Global);

/** For each game, whether it holds an evaluation. */
const evaluated = (document: vscode.TextDocument): boolean[] =>
  document
    .getText()
    .split(/(?=\[Event)/)
    .map((game) => game.includes('[%eval'));

function moveCursor(editor: vscode.TextEditor, from: string, to = from): void {
  editor.selection = new vscode.Selection(positionIn(editor.document, from), positionIn(editor.document, to));
}

const reviewOf = ({ uri }: vscode.TextDocument): vscode.Diagnostic[] =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Plyline review');

describe('annotation', () => {
  before(() => setting('effort', 'quick'));
  after(() => setting('effort', undefined));

  it('annotates the game at the cursor in one undo step, and removes it again', async () => {
    const text = (SCHOLAR + FOOL).replaceAll('\n', '\r\n');
    const editor = await showFile('annotate-one.pgn', text);
    moveCursor(editor, 'g4');
    await executeCommand('plyline.annotateGame');
    const annotated = editor.document.getText();
    assert.deepEqual(evaluated(editor.document), [false, true]);
    assert.match(annotated, /g4\?\? \{\[%eval #-1\]\s+Blunder\.\s+Allows\s+mate\s+in\s+1:\s+2\.\.\.\s+Qh4#\./);
    await executeCommand('plyline.annotateGame');
    assert.equal(editor.document.getText(), annotated);
    await executeCommand('undo');
    await until(() => editor.document.getText() === text);
    await executeCommand('redo');
    await until(() => editor.document.getText() === annotated);
    await executeCommand('plyline.removeAnnotations');
    assert.equal(editor.document.getText(), text);
  });

  it('annotates a selection, one player, or all games but a broken one', async () => {
    const editor = await showFile('annotate-many.pgn', `${SCHOLAR}${FOOL}[Event "Three"]\n\n1. e5 *\n\n${FOOL}`);
    moveCursor(editor, 'Qh5', 'g4');
    await executeCommand('plyline.annotateSelection');
    assert.deepEqual(evaluated(editor.document), [true, true, false, false]);
    moveCursor(editor, 'Two', 'Dovrik');
    await executeCommand('plyline.removeAnnotations');
    assert.deepEqual(evaluated(editor.document), [true, false, false, false]);
    moveCursor(editor, 'Two');
    await executeCommand('plyline.removeAnnotations');
    await setting('player', 'dovrik');
    await executeCommand('plyline.annotateFile').then(() => setting('player', undefined));
    assert.deepEqual(evaluated(editor.document), [false, true, false, true]);
    await executeCommand('plyline.annotateFile');
    assert.deepEqual(evaluated(editor.document), [true, true, false, true]);
  });

  it('loses and misplaces nothing that is typed during a run', async () => {
    const editor = await showFile('annotate-typing.pgn', SCHOLAR);
    await setting('effort', 'normal');
    const run = executeCommand('plyline.annotateGame');
    await setImmediate();
    await editor.edit((edit) => {
      edit.insert(new vscode.Position(0, 0), FOOL);
      edit.insert(positionIn(editor.document, ' 2. Bc4'), '{Typed.} ');
    });
    assert.deepEqual(evaluated(editor.document), [false, false]);
    await run;
    await setting('effort', 'quick');
    assert.deepEqual(evaluated(editor.document), [false, true]);
    assert.match(editor.document.getText(), /Nf6\?\? \{\[%eval #1\]/);
    await executeCommand('plyline.removeAnnotations');
    assert.equal(editor.document.getText(), FOOL + SCHOLAR.replace('2. Bc4', '{Typed.} 2. Bc4'));
  });

  it('keeps the results through unbroken typing, and writes them at the next pause', async () => {
    const editor = await showFile('annotate-unbroken.pgn', `${FOOL}[Event "Notes"]\n\n{}`);
    const run = executeCommand('plyline.annotateGame');
    let typed = '';
    for (; typed.length < 60; await setTimeout(25)) {
      const end = editor.document.positionAt(editor.document.getText().length - 1);
      if (await editor.edit((edit) => edit.insert(end, 'x'))) typed += 'x';
    }
    await run;
    assert.deepEqual(evaluated(editor.document), [true, false]);
    assert.equal(editor.document.getText().slice(-62), `{${typed}}`);
  });

  it('refuses a read-only editor before it starts, and keeps the work of a run in one that becomes so', async () => {
    const { document } = await showFile('annotate-locked.pgn', FOOL);
    await executeCommand('workbench.action.files.setActiveEditorReadonlyInSession');
    await executeCommand('plyline.annotateGame');
    assert.deepEqual([document.getText(), reviewOf(document)], [FOOL, []]);
    await executeCommand('workbench.action.files.resetActiveEditorReadonlyInSession');

    const run = executeCommand('plyline.annotateGame');
    await setTimeout(250);
    await executeCommand('workbench.action.files.setActiveEditorReadonlyInSession');
    await run;
    await executeCommand('workbench.action.files.resetActiveEditorReadonlyInSession');
    assert.ok(document.getText() === FOOL ? reviewOf(document).length > 0 : evaluated(document)[0]);
  });

  it('keeps a review and the cursor when over a thousand edits are made at once', async () => {
    const shuffle = Array.from({ length: 150 }, () => 'Kb1 Kb8 Ka1 Ka8').join(' ');
    const long = `[Event "Bare kings"]\n[FEN "k7/8/8/8/8/8/8/K7 w - - 0 1"]\n\n${shuffle} *\n\n`;
    const text = (long + SCHOLAR + long).replaceAll('\n', '\r\n');
    const editor = await showFile('annotate-large.pgn', text);
    const { document } = editor;
    const isKept = () =>
      reviewOf(document).some(({ range }) => document.getText(range) === 'Nf6') &&
      document.getText().startsWith('h5', document.offsetAt(editor.selection.active));
    moveCursor(editor, 'Qh5');
    await executeCommand('plyline.reviewGame');
    await executeCommand('plyline.annotateFile');
    assert.deepEqual(evaluated(document), [true, true, true]);
    await until(isKept);
    await executeCommand('plyline.removeAnnotations');
    assert.equal(document.getText(), text);
    await until(isKept);
  });

  it('annotates what is legal in a game with a fault', async () => {
    const { document } = await showFile('annotate-fault.pgn', '1. e4 e5 2. Ba6 Nxa6 3. Ke4 *\n');
    await executeCommand('plyline.annotateGame');
    assert.match(document.getText(), /Ba6\?\?.*3\. Ke4 \*\n$/s);
  });

  it('works on pasted PGN and in a Markdown fence', async () => {
    const pasted = await showUntitled('Last night:\n\n1. f3 e5 2. g4 Qh4# 0-1\n\nOuch.\n');
    await executeCommand('plyline.annotateGame');
    assert.match(pasted.document.getText(), /^Last night:\n\n\[Plyline .*1\. f3.*g4\?\?.*0-1\n\nOuch\.\n$/s);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    const notes = await showFile('annotate.md', '- A trap:\n\n  ```pgn\n  1. f3 e5 2. g4 Qh4#\n  ```\n');
    await executeCommand('plyline.annotateFile');
    assert.match(notes.document.getText(), /^- A trap:\n\n {2}```pgn\n( {2}\S.*\n\n?){3,} {2}```\n$/);
  });

  it('edits nothing in a file that is open in the wrong encoding', async () => {
    const { document } = await showFile('annotate-1252.pgn', Buffer.from(FOOL.replace('Pell', 'Pél'), 'latin1'));
    await executeCommand('plyline.annotateGame');
    assert.equal(document.isDirty, false);
  });

  it('reviews without editing: hints, squiggles, a summary, a quick fix, and a walk through the mistakes', async () => {
    const text = FOOL + SCHOLAR.replace('Nf6', 'Nf6!');
    const editor = await showFile('review.pgn', text);
    const { document } = editor;
    await executeCommand('plyline.reviewGame', { uri: document.uri.toString(), offset: FOOL.length });
    assert.equal(document.getText(), text);

    const all = new vscode.Range(0, 0, document.lineCount, 0);
    const hints = await executeCommand<vscode.InlayHint[]>('vscode.executeInlayHintProvider', document.uri, all);
    assert.deepEqual([hints.length, hints.at(-1)?.label], [6, '#1']);
    const lenses = await executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', document.uri, 99);
    const summaries = lenses.filter(({ command }) => command?.command === 'plyline.showSummary');
    assert.match(summaries.map(({ command }) => command?.title).join('|'), /^White \d+%.*Black \d+%.* 1 blunder[^|]*$/);
    const [blunder, glyph] = reviewOf(document).slice(-2);
    assert.match(blunder?.message ?? '', /^Blunder\. .*allows mate in 1: 4\. Qxf7#\./i);
    assert.match(glyph?.message ?? '', /^Nf6 is marked !, but it is a blunder/);

    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    const squiggle = await until(() => reviewOf(document).find(({ range }) => document.getText(range) === 'Nf6'));
    moveCursor(editor, 'Qxf7');
    await executeCommand('plyline.previousMistake');
    assert.deepEqual(editor.selection.active, squiggle.range.start);
    await executeCommand('plyline.nextMistake');
    assert.equal(editor.selection.active.isBeforeOrEqual(squiggle.range.start), true);

    const fixes = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      squiggle.range,
    );
    const { command } = fixes.find(({ title }) => title.startsWith('Insert the better line')) ?? {};
    await executeCommand(command?.command ?? '', ...(command?.arguments ?? []));
    assert.match(document.getText(), /Nf6!\s\(3\.\.\. [^)]+\)\s4\. Qxf7#/);
    await executeCommand('plyline.clearReview');
    await until(() => reviewOf(document).length === 0);
  });
});
