// When the moves do not fit the FEN tag, the tag is as likely to be wrong as the move.

import { makeFen, parseFen } from '../../chess/fen/fen';
import { candidateMoves } from '../../chess/notation/read-move';
import { parseWrittenMove } from '../../chess/notation/syntax';
import { opposite, sideName } from '../../chess/piece';
import { Position } from '../../chess/position';
import { skipSpaces } from '../../text/spacing';
import type { Fix, Game, Problem } from '../game';
import { Lexer } from '../lex/lexer';
import { findTag } from '../tree';

/** A start position that the moves fit better than the FEN tag's. */
interface BetterStart {
  /** A sentence that names the tag and says what to do. */
  readonly advice: string;
  readonly fix: Fix;
}

/** Enough to reach the final position of nearly any game. */
const MAX_PLIES = 400;
/** A few more moves can be legal by chance. */
const LEAST_GAIN = 4;

/** Plays the main line from another position. It is `isWhole` if no move fails. */
function replay({ text, letters }: Game, start: Position): { plies: number; end: Position; isWhole: boolean } {
  let [plies, end] = [0, start];
  for (const lexer = new Lexer(text); plies < MAX_PLIES && lexer.next(); ) {
    if (lexer.kind !== 'move' || lexer.depth > 0) continue;
    const written = parseWrittenMove(text.slice(lexer.start, lexer.end), letters);
    const [move, rival] = written ? candidateMoves(end, written) : [];
    if (move === undefined || rival !== undefined) return { plies, end, isWhole: false };
    [plies, end] = [plies + 1, end.play(move)];
  }
  return { plies, end, isWhole: true };
}

const stopsMainLine = ({ mainLine }: Game, { code, start }: Problem): boolean =>
  code === 'illegal-move' && start === mainLine.unread?.start;

/** Tries the usual start, the other side to move, and the castling rights that the tag leaves out. */
export function betterStart(game: Game, problem: Problem): BetterStart | undefined {
  const { text, tags, start, mainLine } = game;
  const tag = findTag(tags, 'FEN');
  if (!tag || !start || !stopsMainLine(game, problem)) return undefined;
  const fits = ({ plies, isWhole }: ReturnType<typeof replay>): boolean =>
    plies >= mainLine.moves.length + (isWhole ? 1 : LEAST_GAIN);
  const [board, turn, castling, ...rest] = makeFen(start).split(' ');

  const usual = replay(game, Position.start());
  if (fits(usual)) {
    const holds = makeFen(usual.end).startsWith(`${board} `) ? 'the final position' : 'another position';
    const removed = tags.filter((each) => each === tag || /^setup$/i.test(each.name));
    const edits = removed.map(({ start, end }) => ({ start, end: skipSpaces(text, end), text: '' }));
    const advice = `The moves are played from the usual start, but the FEN tag holds ${holds}. Remove the tag.`;
    return { advice, fix: { title: 'Remove the FEN tag', edits } };
  }

  const other = opposite(start.turn);
  const changes = [
    { fields: [other.charAt(0), castling, '-', ...rest.slice(1)], what: `${sideName(other)} to move` },
    { fields: [turn, 'KQkq', ...rest], what: 'the castling rights that it leaves out' },
  ];
  for (const { fields, what } of changes) {
    const read = parseFen([board, ...fields].join(' '));
    if ('error' in read || !fits(replay(game, read.position))) continue;
    const edits = [{ ...tag.valueRange, text: makeFen(read.position) }];
    return {
      advice: `The moves fit the FEN tag only with ${what}.`,
      fix: { title: `Give the FEN tag ${what}`, edits },
    };
  }
  return undefined;
}

/** The game, with a word about its FEN tag in the message of a move that the tag may have made illegal. */
export function blameFenTag(game: Game): Game {
  const problem = findTag(game.tags, 'FEN') && game.problems.find((each) => stopsMainLine(game, each));
  if (!problem) return game;
  const isFirstMove = game.mainLine.moves.length === 0;
  const advice = betterStart(game, problem)?.advice ?? (isFirstMove && 'Check the FEN tag, which gives this position.');
  if (!advice) return game;
  const message = `${problem.message.replace(/ This is \w+'s move .*/, '')} ${advice}`;
  return { ...game, problems: game.problems.map((each) => (each === problem ? { ...problem, message } : each)) };
}
