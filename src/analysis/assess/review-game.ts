import { makeFen } from '../../chess/fen/fen';
import { NULL_MOVE } from '../../chess/move';
import type { EnginePool } from '../../engine/pool';
import type { Game, Line, MoveNode, Result } from '../../pgn/game';
import { allLines } from '../../pgn/tree';
import { sumOf } from '../../text/aggregate';
import { explainError } from '../explain/explain';
import { asNumbered, lineWriterFor } from '../explain/numbering';
import { findPraise } from '../explain/praise';
import type { Evidence } from '../explain/reason';
import { type Phase, phaseOf } from '../phase';
import { type GameReview, keyOf, type MoveReview, reviewFromLines } from '../review';
import type { ReviewStore } from '../reviewer/store';
import { callsBad } from '../verdict';
import { historiesAlong } from './draw-claims';
import { SECOND_SEARCH } from './effort';
import { type LineScores, type PlayedLine, scoreLine } from './line-scores';
import { ReviewSearches, type SearchSettings } from './searches';

export interface ReviewOptions extends SearchSettings {
  /** Reviews the variations too. The main line's review is the same either way. */
  readonly variations?: boolean;
  /** Gives the lines that it has, and keeps the others. */
  readonly store?: ReviewStore;
}

/** The usual share of the time that is left when each position has been searched once. */
const LAST_SHARE = 0.3;

/** Judges the moves of a game as far as they are legal. `onProgress` hears the share that is done, from 0 to 1. */
export async function reviewGame(
  game: Game,
  pool: EnginePool,
  options: ReviewOptions,
  onProgress?: (share: number) => void,
): Promise<GameReview> {
  const lines = options.variations ? allLines(game) : [game.mainLine];
  const total = sumOf(lines, ({ moves }) => moves.length + 1);
  let done = 0;
  const onPosition = (): void => onProgress?.(((1 - LAST_SHARE) * ++done) / total);
  const found = await Promise.all(
    lines.map(async (line) => {
      const start = line.moves[0]?.before;
      if (!start) return { answer: [] };
      const played = { moves: line.moves, historyAt: historiesAlong(start, line.moves, resultOf(game, line)) };
      const search = async (): Promise<MoveReview[]> => {
        const scores = await scoreLine(played, pool, options, onPosition);
        return pool.lend(async (engine) => {
          const searches = new ReviewSearches(engine, options);
          const reviews = await judgeMoves(game, scores, searches);
          return line.parent ? reviews : addPraise(game, reviews, scores, searches);
        });
      };
      return options.store?.remember(questionOf(game, line, played), search) ?? { answer: await search() };
    }),
  );
  const entries = found.flatMap(({ name }) => name ?? []);
  return reviewFromLines(
    found.map(({ answer }) => answer),
    entries.length > 0 ? entries : undefined,
  );
}

const resultOf = ({ result }: Game, { parent }: Line): Result | undefined => (parent ? undefined : result?.value);

/** All that a line's review depends on. Tags, comments, clocks and other lines can change, and it still holds. */
function questionOf(game: Game, { moves, parent }: Line, { historyAt }: PlayedLine): unknown {
  // The histories hold what led to the line, and whether a draw went unclaimed.
  const pastOf = (ply: number): unknown => [makeFen(historyAt(ply).start), historyAt(ply).moves];
  return {
    isVariation: parent !== undefined,
    isChess960: game.start?.isChess960,
    letters: game.letters,
    past: [pastOf(0), pastOf(moves.length)],
    moves: moves.map((node) => [keyOf(node), asNumbered(game, node).fullmoves, isCalledBad(node)]),
  };
}

const isCalledBad = ({ glyphs }: MoveNode): boolean => glyphs.some(({ nag }) => callsBad(nag));

async function judgeMoves(game: Game, scores: LineScores, searches: ReviewSearches): Promise<MoveReview[]> {
  const reviews: MoveReview[] = [];
  let phase: Phase | undefined;
  for (const [ply, node] of scores.moves.entries()) {
    const [before, after] = [scores.lineAt(ply), scores.lineAt(ply + 1)];
    const color = node.before.turn;
    phase = phaseOf(node.before, phase);
    const best = before?.moves[0];
    const review = { key: keyOf(node), color, phase, before: before?.score, score: after?.score };
    const verdict = scores.verdictAt(ply);
    if (verdict)
      reviews.push({ ...review, verdict, ...(await explainError(evidenceAt(game, scores, ply), searches.probe)) });
    else reviews.push({ ...review, isBest: best === node.move && (await staysBest(node, scores, searches)) });
  }
  return reviews;
}

/** It takes more than a glance to contradict an author who calls a move bad. */
async function staysBest(node: MoveNode, scores: LineScores, searches: ReviewSearches): Promise<boolean> {
  if (!isCalledBad(node)) return true;
  return (await searches.best(scores.historyAt(node.index), SECOND_SEARCH))?.moves[0] === node.move;
}

async function addPraise(
  game: Game,
  reviews: readonly MoveReview[],
  scores: LineScores,
  searches: ReviewSearches,
): Promise<MoveReview[]> {
  const candidates = reviews.map(({ verdict }, ply) => {
    const evidence = evidenceAt(game, scores, ply);
    return { ...evidence, eligible: !verdict && evidence.move !== NULL_MOVE };
  });
  const praise = await findPraise(candidates, searches.probe);
  return reviews.map((review, ply) => (praise[ply] ? { ...review, praise: praise[ply] } : review));
}

function evidenceAt(game: Game, scores: LineScores, ply: number): Evidence {
  const node = scores.moves[ply] as MoveNode;
  const before = scores.lineAt(ply) ?? { score: { cp: 0 }, moves: [] };
  const after = scores.lineAt(ply + 1) ?? { score: before.score, moves: [] };
  const previous = scores.moves[ply - 1];
  return { history: scores.historyAt(ply), move: node.move, before, after, previous, write: lineWriterFor(game, node) };
}
