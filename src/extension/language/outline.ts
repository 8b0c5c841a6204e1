import * as vscode from 'vscode';
import { inBackground } from '../../language/document';
import type { PlacedOutline } from '../../language/outline';
import { currentOutlines, depthThatFits } from '../../language/outline';
import type { Steps } from '../../text/steps';
import { documentOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { Coverage, rangesOnScreen } from '../documents/screen';

/** More games than this are listed in blocks, and only a block that is on screen lists its games. */
const MAX_GAMES = 1500;
const BLOCK = 500;

/** Games, with their variations inside them, for the Outline view, the breadcrumbs and Go to Symbol. */
export function registerOutline(): vscode.Disposable {
  const register = (): vscode.Disposable =>
    vscode.languages.registerDocumentSymbolProvider('pgn', {
      async provideDocumentSymbols(document, token) {
        const outlines = await currentOutlines(documentOf(document));
        const job =
          outlines.length > MAX_GAMES ? blocksOf(document, outlines, coverage) : symbolsOf(document, outlines);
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
  outlines: readonly PlacedOutline[],
  coverage: Coverage,
): Steps<vscode.DocumentSymbol[]> {
  const blocks: vscode.DocumentSymbol[] = [];
  const offsetOf = (index: number): number => outlines[index]?.offset ?? Number.MAX_SAFE_INTEGER;
  for (let first = 0; first < outlines.length; first += BLOCK) {
    const name = `Games ${first + 1}–${Math.min(first + BLOCK, outlines.length)}`;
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
    block.children = yield* symbolsOf(document, outlines.slice(first, first + BLOCK));
  }
  return blocks;
}

function* symbolsOf(document: vscode.TextDocument, outlines: readonly PlacedOutline[]): Steps<vscode.DocumentSymbol[]> {
  const depth = depthThatFits(outlines);
  const symbols: vscode.DocumentSymbol[] = [];
  for (const game of outlines) {
    symbols.push(gameSymbol(document, game, depth));
    yield;
  }
  return symbols;
}

function gameSymbol(
  document: vscode.TextDocument,
  { offset, outline }: PlacedOutline,
  maxDepth: number,
): vscode.DocumentSymbol {
  const { title, body, variations } = outline;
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
