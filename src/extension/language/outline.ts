import * as vscode from 'vscode';
import type { PlacedSummary } from '../../language/outline';
import type { Steps } from '../../text/steps';
import { currentOverview, inBackground } from '../documents/background';
import { toEditorRange } from '../documents/ranges';
import { Coverage, rangesOnScreen } from '../documents/screen';

/** VS Code converts and sends all symbols in one piece after every edit, and walks them recursively. */
const MAX_SYMBOLS = 2000;
const MAX_DEPTH = 12;

/** More games than this are listed in blocks, and only a block that is on screen lists its games. */
const MAX_GAMES = 1500;
const BLOCK = 500;

/** Games, with their variations inside them, for the Outline view, the breadcrumbs and Go to Symbol. */
export function registerOutline(): vscode.Disposable {
  const register = (): vscode.Disposable =>
    vscode.languages.registerDocumentSymbolProvider('pgn', {
      async provideDocumentSymbols(document, token) {
        const overview = await currentOverview(document);
        const job =
          overview.length > MAX_GAMES ? blocksOf(document, overview, coverage) : symbolsOf(document, overview);
        return inBackground(document, job, token);
      },
    });
  let registration = register();
  // A symbol provider has no change event, but VS Code asks a new one afresh.
  const coverage = new Coverage(() => {
    registration.dispose();
    registration = register();
  });
  return vscode.Disposable.from(coverage, new vscode.Disposable(() => registration.dispose()));
}

const symbol = (name: string, detail: string, kind: vscode.SymbolKind, range: vscode.Range): vscode.DocumentSymbol =>
  new vscode.DocumentSymbol(name, detail, kind, range, new vscode.Range(range.start, range.start));

function* blocksOf(
  document: vscode.TextDocument,
  overview: readonly PlacedSummary[],
  coverage: Coverage,
): Steps<vscode.DocumentSymbol[]> {
  const blocks: vscode.DocumentSymbol[] = [];
  const offsetOf = (index: number): number => overview[index]?.offset ?? Number.MAX_SAFE_INTEGER;
  for (let first = 0; first < overview.length; first += BLOCK) {
    const name = `Games ${first + 1}–${Math.min(first + BLOCK, overview.length)}`;
    const range = toEditorRange(document, { start: offsetOf(first), end: offsetOf(first + BLOCK) });
    blocks.push(symbol(name, '', vscode.SymbolKind.Array, range));
  }
  const onScreen = rangesOnScreen(document);
  const blocksAt = (shown: vscode.Range): vscode.DocumentSymbol[] =>
    blocks.filter(({ range }) => range.intersection(shown));
  coverage.set(
    document,
    onScreen.map((shown) => blocksAt(shown).reduce((all, { range }) => all.union(range), shown)),
  );
  const open = new Set(onScreen.flatMap(blocksAt));
  for (const block of open) {
    const first = blocks.indexOf(block) * BLOCK;
    block.children = yield* symbolsOf(document, overview.slice(first, first + BLOCK));
  }
  return blocks;
}

function* symbolsOf(document: vscode.TextDocument, overview: readonly PlacedSummary[]): Steps<vscode.DocumentSymbol[]> {
  const depth = depthThatFits(overview);
  const symbols: vscode.DocumentSymbol[] = [];
  for (const game of overview) {
    symbols.push(gameSymbol(document, game, depth));
    yield;
  }
  return symbols;
}

/** The deepest level of variations that can be listed in full. */
function depthThatFits(overview: readonly PlacedSummary[]): number {
  const counts = new Array<number>(MAX_DEPTH + 1).fill(0);
  for (const { summary } of overview) {
    for (const { depth } of summary.variations) if (depth <= MAX_DEPTH) counts[depth] = (counts[depth] ?? 0) + 1;
  }
  let total = overview.length;
  for (const [depth, count] of counts.entries()) {
    total += count;
    if (total > MAX_SYMBOLS) return depth - 1;
  }
  return MAX_DEPTH;
}

function gameSymbol(
  document: vscode.TextDocument,
  { offset, summary }: PlacedSummary,
  maxDepth: number,
): vscode.DocumentSymbol {
  const { title, body, variations } = summary;
  const game = symbol(title.name, title.detail, vscode.SymbolKind.Object, toEditorRange(document, body, offset));
  const path = [game];
  for (const variation of variations) {
    if (variation.depth > maxDepth) continue;
    path.length = Math.min(path.length, variation.depth);
    const parent = path.at(-1) ?? game;
    // An unclosed variation runs on into the blank lines after its game.
    const range = toEditorRange(document, variation, offset).intersection(parent.range);
    if (!range) continue;
    const child = symbol(variation.name, '', vscode.SymbolKind.Class, range);
    parent.children.push(child);
    path.push(child);
  }
  return game;
}
