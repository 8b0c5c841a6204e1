import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { EDITOR_ROWS, type EditorRow, REMOVAL } from './editor-rows';

// Runs inside the extension host, for editor.ts, on files that each end in an illegal move.

interface Step {
  readonly name: string;
  readonly file: string;
  /** When it began, and when its aftermath was over, by `Date.now`. */
  readonly during: readonly [number, number];
  /** Until the step's result was there. */
  readonly totalMs: number;
  /** The longest that the host's thread went without serving a timer. */
  readonly stallMs: number;
  /** The most processor time in one such gap, which other programs do not inflate. Linux only. */
  readonly stallCpuMs?: number;
}

/** A line of the log that editor.ts follows. */
export type News = Step | { readonly isOver: true; readonly error?: string };

const SCHEDULER_STATS = '/proc/thread-self/schedstat';
/** Long enough for the outline, folding and lenses that the workbench asks for after a delay of its own. */
const AFTERMATH_MS = 1500;
/** Those delays are shorter where the answers come quickly. */
const SMALL_AFTERMATH_MS = 600;
const PICKER_MS = 300;
const STOP_AFTER_MS = 3000;
const PATIENCE_MS = 280_000;

const hasCpuClock = existsSync(SCHEDULER_STATS);
const cpuNow = (): number => (hasCpuClock ? Number.parseInt(readFileSync(SCHEDULER_STATS, 'utf8'), 10) / 1e6 : 0);

async function measure(name: string, file: string, action: () => Thenable<unknown>): Promise<Step> {
  const [date, began] = [Date.now(), performance.now()];
  let [last, lastCpu, stallMs, stallCpuMs] = [began, cpuNow(), 0, 0];
  const heartbeat = setInterval(() => {
    const [now, cpu] = [performance.now(), cpuNow()];
    [stallMs, stallCpuMs] = [Math.max(stallMs, now - last), Math.max(stallCpuMs, cpu - lastCpu)];
    [last, lastCpu] = [now, cpu];
  }, 1);
  await action();
  const totalMs = performance.now() - began;
  await setTimeout(file === 'few.pgn' ? SMALL_AFTERMATH_MS : AFTERMATH_MS);
  clearInterval(heartbeat);
  return { name, file, during: [date, Date.now()], totalMs, stallMs, stallCpuMs: hasCpuClock ? stallCpuMs : undefined };
}

async function untilErrors(uri: vscode.Uri, count: number): Promise<void> {
  const errors = (): vscode.Diagnostic[] =>
    vscode.languages.getDiagnostics(uri).filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
  for (const deadline = Date.now() + PATIENCE_MS; errors().length !== count; await setTimeout(20)) {
    if (Date.now() > deadline) throw new Error(`Expected ${count} errors, but there are ${errors().length}.`);
  }
}

type Measure = (name: string, action: () => Thenable<unknown>) => Promise<void>;

const command = vscode.commands.executeCommand;

/** It is saved, since VS Code can take minutes to revert a large change. */
async function close(document: vscode.TextDocument): Promise<void> {
  await vscode.window.showTextDocument(document, { viewColumn: 1 });
  await document.save();
  await command('workbench.action.closeActiveEditor');
}

/** What any extension would see: the same text as a log, in which Plyline does nothing. */
async function measureEditorAlone(uri: vscode.Uri, step: Measure): Promise<void> {
  await step('VS Code alone: open the same text as a log', () => vscode.window.showTextDocument(uri));
  const editor = await vscode.window.showTextDocument(uri);
  await step('VS Code alone: type', () => editor.edit((edit) => edit.insert(new vscode.Position(0, 0), ' ')));
  await command('workbench.action.revertAndCloseActiveEditor');
}

async function measureEditing(editor: vscode.TextEditor, cursor: vscode.Position, step: Measure): Promise<void> {
  const { document } = editor;
  const { uri } = document;
  await step('Jump to the middle', () =>
    vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) }),
  );
  await step('Hover a move', () => command('vscode.executeHoverProvider', uri, cursor));
  await step('Complete a move', () => command('vscode.executeCompletionItemProvider', uri, cursor));
  await step('Type an illegal move, until it is marked', async () => {
    await editor.edit((edit) => edit.insert(cursor, 'Ke3 '));
    await untilErrors(uri, 2);
  });
  await step('Ask for its quick fixes', () =>
    command('vscode.executeCodeActionProvider', uri, new vscode.Range(cursor, cursor)),
  );
  await vscode.window.showTextDocument(document);
  await command('workbench.action.files.revert');
}

async function measureDatabase(uri: vscode.Uri, step: Measure, only?: readonly string[]): Promise<void> {
  await step('Open, until every game is checked', async () => {
    await vscode.window.showTextDocument(uri);
    await untilErrors(uri, 1);
  });
  const editor = await vscode.window.showTextDocument(uri);
  const { document } = editor;
  let line = Math.floor(document.lineCount / 3);
  while (!document.lineAt(line).text.startsWith('1. ')) line++;
  const cursor = new vscode.Position(line, 3);
  if (!only) await measureEditing(editor, cursor, step);
  for (const row of EDITOR_ROWS.filter((each) => only?.includes(each.command) ?? true)) {
    const end = document.positionAt(document.offsetAt(cursor) + (row.selects ?? 0));
    await vscode.window.showTextDocument(document, { viewColumn: 1, selection: new vscode.Range(cursor, end) });
    const { version } = document;
    await step(row.command, () => perform(row));
    if (row.edits && document.version === version) throw new Error(`${row.command} changed nothing.`);
  }
  await close(document);
}

async function perform({ command: id, picker, isStopped }: EditorRow): Promise<void> {
  const answer =
    picker === 'accept' ? 'workbench.action.acceptSelectedQuickOpenItem' : 'workbench.action.closeQuickOpen';
  const answering = setInterval(() => picker && void command(answer), PICKER_MS);
  try {
    const patience = setTimeout(isStopped ? STOP_AFTER_MS : PATIENCE_MS, 'late', { ref: false });
    if ((await Promise.race([command(id), patience])) !== 'late') return;
    if (!isStopped) throw new Error(`${id} never finished.`);
    await command('plyline.stop');
  } finally {
    clearInterval(answering);
  }
}

async function measureRemoval(uri: vscode.Uri, step: Measure): Promise<void> {
  const { document } = await vscode.window.showTextDocument(uri, { viewColumn: 1 });
  await untilErrors(uri, 1);
  await step(REMOVAL, () => command(REMOVAL));
  if (document.getText().includes('[Plyline ')) throw new Error(`${REMOVAL} left some annotations.`);
  await close(document);
}

async function measurePlainText(uri: vscode.Uri, step: Measure): Promise<void> {
  const { document } = await vscode.window.showTextDocument(uri);
  await setTimeout(AFTERMATH_MS);
  const lastGame = new vscode.Position(document.lineCount - 2, 3);
  await step('Hover the last game in plain text', () => command('vscode.executeHoverProvider', uri, lastGame));
}

async function measureRepertoire(uri: vscode.Uri, step: Measure): Promise<void> {
  const editor = await vscode.window.showTextDocument(uri);
  await untilErrors(uri, 1);
  await setTimeout(AFTERMATH_MS);
  await step('Edit one game of 100,000 moves', async () => {
    await editor.edit((edit) => edit.insert(new vscode.Position(5000, 4), 'Ke3 '));
    await untilErrors(uri, 2);
  });
}

async function measureAll(folder: vscode.Uri, tell: (news: News) => void): Promise<void> {
  const on = (file: string, work: (uri: vscode.Uri, step: Measure) => Promise<void>): Promise<void> =>
    work(vscode.Uri.joinPath(folder, file), async (name, action) => tell(await measure(name, file, action)));
  await vscode.extensions.getExtension('plyline.plyline')?.activate();
  await setTimeout(AFTERMATH_MS);

  const { fsPath: choice } = vscode.Uri.joinPath(folder, 'only.json');
  const only = existsSync(choice) && JSON.parse(readFileSync(choice, 'utf8'));
  if (!only || only.includes(REMOVAL)) await on('annotated.pgn', measureRemoval);
  if (only) return on('games.pgn', (uri, step) => measureDatabase(uri, step, only));
  await on('games.log', measureEditorAlone);
  await on('few.pgn', measureDatabase);
  await on('games.pgn', measureDatabase);
  await on('games.txt', measurePlainText);
  await on('repertoire.pgn', measureRepertoire);
}

export async function run(): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (!folder) throw new Error('The benchmark needs a workspace folder.');
  const log = vscode.Uri.joinPath(folder, 'steps.ndjson').fsPath;
  const tell = (news: News): void => appendFileSync(log, `${JSON.stringify(news)}\n`);
  await measureAll(folder, tell).then(
    () => tell({ isOver: true }),
    (error: Error) => tell({ isOver: true, error: error.message }),
  );
}
