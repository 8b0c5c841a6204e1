// Annotation from made-up reviews, which need no engine.

import { type AnnotateOptions, annotationOf } from '../../../src/analysis/annotate/annotate';
import { stripEdits } from '../../../src/analysis/annotate/strip';
import { lineWriterFor } from '../../../src/analysis/explain/numbering';
import { type GameReview, keyOf, type MoveReview } from '../../../src/analysis/review';
import { prepareGame } from '../../../src/analysis/reviewer/job';
import { VERDICTS } from '../../../src/analysis/verdict';
import type { Move } from '../../../src/chess/move';
import type { Game, MoveNode } from '../../../src/pgn/game';
import { splitGames } from '../../../src/pgn/read/split';
import { allMoves } from '../../../src/pgn/tree';
import { applyEdits, type Edit } from '../../../src/text/edit';
import { Random } from '../../../tools/random';

export type Judge = (node: MoveNode, game: Game) => Partial<MoveReview>;
export type Options = AnnotateOptions;

function reviewBy(judge: Judge, game: Game): GameReview {
  const review = (node: MoveNode): MoveReview => ({
    key: keyOf(node),
    color: node.before.turn,
    phase: 'opening',
    before: { cp: 0 },
    ...judge(node, game),
  });
  const variations = allMoves(game).filter(({ line }) => line.parent);
  return {
    source: 'search',
    start: { cp: 40 },
    moves: game.mainLine.moves.map(review),
    variations: variations.map(review),
  };
}

/** Plays no chess: scores, verdicts and lines are a hash of the position, with words at one move in `calm`. */
export function erratic(calm = 4): Judge {
  return (node, game) => {
    const random = new Random([...keyOf(node)].reduce((hash, char) => Math.imul(hash, 31) + char.charCodeAt(0), calm));
    const score = { cp: random.between(0, 3) === 0 ? 0 : random.between(-300, 300) };
    const others = node.before.legalMoves().filter((move) => move !== node.move);
    if (others.length === 0 || random.between(1, calm) > 1) return { score };
    const line = [node.move];
    if (random.between(0, 5) === 0)
      return {
        score,
        praise: { kind: 'only-move', text: 'The only move that holds. Any other loses.', line, shapes: [] },
      };
    const better: Move[] = [random.pick(others)];
    for (let legal = node.before.playAll(better).legalMoves(); legal.length > 0 && better.length < 4; ) {
      better.push(random.pick(legal));
      legal = node.before.playAll(better).legalMoves();
    }
    const text = `Loses a rook to a fork, as the game goes on to show: ${lineWriterFor(game, node)(node.before, line)}.`;
    return {
      score,
      verdict: random.pick(VERDICTS),
      better,
      reason: { kind: 'fork', direction: 'allows', text, line, shapes: [] },
    };
  };
}

/** Throws where the game would be refused as unsafe. */
export function editsFor(game: string, judge: Judge, options: Options = {}): readonly Edit[] {
  const job = prepareGame(game, options);
  if (job.kind !== 'job') return [];
  const { edits } = annotationOf({ kind: 'reviewed', job, review: reviewBy(judge, job.bare) }, options);
  if (!edits) throw new Error(`Refused: ${JSON.stringify(game)}`);
  return edits;
}

const editGames = (text: string, edit: (game: string) => readonly Edit[]): string =>
  splitGames(text)
    .map(({ start, end }) => applyEdits(text.slice(start, end), edit(text.slice(start, end))))
    .join('');

export const annotate = (text: string, judge: Judge, options?: Options): string =>
  editGames(text, (game) => editsFor(game, judge, options));

export const strip = (text: string): string => editGames(text, stripEdits);

/** For reading an annotated text in a test that is not about its mark or its rows. */
export const unmarked = (text: string): string =>
  text
    .replace(/\[Plyline "[^"]*"\]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
