import * as vscode from 'vscode';
import { glyphOf } from '../../analysis/report';
import { reviewOf } from '../../analysis/review';
import { judgesMove } from '../../analysis/verdict';
import { makeScore } from '../../chess/score';
import { allMoves } from '../../pgn/tree';
import { onDidChangeReviews, reviewedGames } from './reviews';
import { onDidChangeSpoilers } from './spoilers';

/** Shows a review's evaluations after the moves, as inlay hints. */
export function registerHints(selector: vscode.DocumentSelector): vscode.Disposable {
  return vscode.languages.registerInlayHintsProvider(selector, {
    onDidChangeInlayHints: (listener) =>
      vscode.Disposable.from(
        onDidChangeReviews(() => listener()),
        onDidChangeSpoilers(listener),
      ),
    provideInlayHints: (document, range) => [...hintsIn(document, range)],
  });
}

function* hintsIn(document: vscode.TextDocument, range: vscode.Range): Generator<vscode.InlayHint> {
  for (const { offset, game, review } of reviewedGames(document, range)) {
    for (const node of allMoves(game)) {
      const { score, verdict, praise } = reviewOf(review, node) ?? {};
      const end = node.glyphs.reduce((at, glyph) => (glyph.start <= at + 1 ? glyph.end : at), node.end);
      const position = document.positionAt(offset + end);
      if (!score || !range.contains(position)) continue;
      const isMarked = node.glyphs.some(({ nag }) => judgesMove(nag));
      const glyph = glyphOf({ verdict, praise });
      const label = (glyph && !isMarked ? `${glyph.symbol} ` : '') + makeScore(score);
      yield Object.assign(new vscode.InlayHint(position, label), { paddingLeft: true, tooltip: praise?.text });
    }
  }
}
