import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { gameHeads } from '../../language/outline';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { Coverage, rangesOnScreen } from '../documents/screen';

const SETTING = 'plyline.codeLens';

/** Only games this near the screen get lenses: tens of thousands of them would stall the editor on every edit. */
const MARGIN_LINES = 1500;

const ACTIONS = [
  { title: 'Open Board', command: 'plyline.openBoard', tooltip: 'Follow this game on the analysis board' },
  { title: 'Review', command: 'plyline.reviewGame', tooltip: 'Show the mistakes, and leave the file as it is' },
  { title: 'Annotate', command: 'plyline.annotateGame', tooltip: 'Write evaluations and better lines into the game' },
];

/** The actions above each game. */
export function registerLenses(): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const coverage = new Coverage(() => changed.fire());

  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: changed.event,
    provideCodeLenses(document, token) {
      if (!vscode.workspace.getConfiguration(undefined, document).get<boolean>(SETTING)) return [];
      const ranges = rangesOnScreen(document, MARGIN_LINES);
      coverage.set(document, ranges);
      return inBackground(document, lensesIn(document, ranges), token);
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider('pgn', provider),
    coverage,
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && changed.fire()),
    changed,
  );
}

function* lensesIn(document: vscode.TextDocument, ranges: readonly vscode.Range[]): Steps<vscode.CodeLens[]> {
  const wanted = ranges.map(({ start, end }) => ({ start: document.offsetAt(start), end: document.offsetAt(end) }));
  const heads = (yield* gameHeads(documentOf(document), wanted)).map((offset) => document.positionAt(offset));
  return heads.filter(({ line }, index) => line !== heads[index - 1]?.line).flatMap((head) => lensesAt(document, head));
}

function lensesAt(document: vscode.TextDocument, head: vscode.Position): vscode.CodeLens[] {
  const target = { uri: document.uri.toString(), offset: document.offsetAt(head) };
  return ACTIONS.map((action) => new vscode.CodeLens(new vscode.Range(head, head), { ...action, arguments: [target] }));
}
