import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import { gamesOf } from '../../language/document-games';
import { bodyOf } from '../../language/outline';
import type { Range } from '../../text/edit';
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
  const games = gamesOf(documentOf(document));
  const lensesByLine = new Map<number, vscode.CodeLens[]>();
  const wanted = ranges.map(({ start, end }) => ({ start: document.offsetAt(start), end: document.offsetAt(end) }));
  const last = Math.max(...wanted.map(({ end }) => end));
  yield* games.scanPast(last);
  for (let index = 0, span = games.findSpan(0); span && span.start <= last; span = games.findSpan(++index)) {
    const { start, end } = span;
    const head =
      wanted.some((range) => start <= range.end && end >= range.start) && (yield* headOf(document, span, index));
    if (head && !lensesByLine.has(head.line)) lensesByLine.set(head.line, lensesAt(document, head));
    yield;
  }
  return [...lensesByLine.values()].flat();
}

/** Where each game's body begins, or null if it has no position to act on. This spares parsing it again. */
const heads = new WeakMap<Range, number | null>();

function* headOf(document: vscode.TextDocument, span: Range, index: number): Steps<vscode.Position | undefined> {
  let head = heads.get(span);
  if (head === undefined) {
    const { game } = yield* gamesOf(documentOf(document)).read(index);
    head = game.start && (game.tags.length > 0 || game.mainLine.moves.length > 0) ? bodyOf(game).start : null;
    heads.set(span, head);
  }
  return head === null ? undefined : document.positionAt(span.start + head);
}

function lensesAt(document: vscode.TextDocument, head: vscode.Position): vscode.CodeLens[] {
  const target = { uri: document.uri.toString(), offset: document.offsetAt(head) };
  return ACTIONS.map((action) => new vscode.CodeLens(new vscode.Range(head, head), { ...action, arguments: [target] }));
}
