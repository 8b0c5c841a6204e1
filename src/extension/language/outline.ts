import * as vscode from 'vscode';
import type { PlacedSummary } from '../../pgn/overview';
import { currentOverview, inBackground } from '../documents/background';
import { toEditorRange } from '../documents/ranges';

/** VS Code converts and sends all symbols in one piece, and walks them recursively. */
const MAX_SYMBOLS = 3000;
const MAX_DEPTH = 12;

/** Games, with their variations inside them, for the Outline view, the breadcrumbs and Go to Symbol. */
export const outlineProvider: vscode.DocumentSymbolProvider = {
  async provideDocumentSymbols(document, token) {
    const overview = await currentOverview(document);
    return inBackground(document, symbolsOf(document, overview), token);
  },
};

function* symbolsOf(
  document: vscode.TextDocument,
  overview: readonly PlacedSummary[],
): Generator<void, vscode.DocumentSymbol[]> {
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
  const symbol = (name: string, detail: string, kind: vscode.SymbolKind, range: vscode.Range): vscode.DocumentSymbol =>
    new vscode.DocumentSymbol(name, detail, kind, range, new vscode.Range(range.start, range.start));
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
