// The tools that are about one position.

import { explanationResult } from '../../analysis/json/explanation';
import { analyzePosition, DEFAULT_MOVETIME_MS, type Question, readQuestion } from '../../analysis/json/position';
import { makeFen } from '../../chess/fen/fen';
import type { PositionText } from '../../chess/fen/position-text';
import { currentPosition } from '../../chess/history';
import { readMove } from '../../chess/notation/read-move';
import { makeNumberedLine, makeSan } from '../../chess/notation/san';
import { openingOf } from '../../chess/openings';
import { describeOutcome, isClaimable, outcomeOf } from '../../chess/outcome';
import { COLORS, sideName } from '../../chess/piece';
import { describeScore, makeScore } from '../../chess/score';
import { describePieces, makeTextBoard } from '../../chess/text-board';
import type { LentEngine } from '../../engine/pool';
import { makeExplanationText } from '../explain';
import { InputError } from '../terminal/exit';
import type { Input } from './server';

/** The end of a long line is the least certain part, and the most likely to be quoted as if it were forced. */
const MOST_PLIES_SHOWN = 12;
/** For a search to a depth, which might otherwise never end. */
const LONGEST_SEARCH_MS = 30_000;

export function readPosition(text: string, move?: string): Question {
  const read = readQuestion(text, move);
  if ('error' in read) throw new InputError(read.error);
  return read;
}

/** Which position the answer is about, and how the game stands there. */
function headingOf({ start, moves, warnings }: PositionText): string[] {
  const [position, outcome] = [start.playAll(moves), outcomeOf(start, moves)];
  const turn = `${sideName(position.turn)} to move${position.inCheck ? ', in check' : ''}.`;
  const state =
    outcome &&
    (isClaimable(outcome.reason)
      ? `${turn} ${describeOutcome(outcome)} can be claimed.`
      : `${describeOutcome(outcome)}.`);
  return [...warnings.map((warning) => `Warning: ${warning}`), `FEN: ${makeFen(position)}`, state ?? turn];
}

const NUMBER_OR_RESULT = /(?<!\S)(?:\d+\s?[.…]+|(?:1-0|0-1|1\/2-1\/2|\*)(?!\S))/g;

export function showPosition(input: Input<'position'>): string {
  const given = readPosition(input.position);
  const words = [input.moves ?? []].flat().join(' ').replaceAll(',', ' ').replace(NUMBER_OR_RESULT, ' ').match(/\S+/g);
  let position = currentPosition(given);
  for (const [index, word] of (words ?? []).entries()) {
    const read = readMove(position, word.replace(/[!?]+$/, ''));
    if ('error' in read) {
      const before = describePosition(given);
      throw new InputError(`Move ${index + 1} of the list: ${read.error}\nThe position before it:\n${before}`);
    }
    given.moves.push(read.move);
    position = position.play(read.move);
  }
  return describePosition(given);
}

function describePosition(given: PositionText): string {
  const [position, opening] = [currentPosition(given), openingOf(given.start, given.moves)];
  const legal = position.legalMoves().map((move) => makeSan(position, move));
  return [
    ...headingOf(given),
    ...(opening ? [`Opening: ${opening.eco} ${opening.name}`] : []),
    makeTextBoard(position),
    // Models misread diagrams, so the pieces are also named.
    ...COLORS.map((color) => describePieces(position, color)),
    `Legal moves (${legal.length}): ${legal.sort().join(' ') || 'none'}`,
  ].join('\n');
}

export async function analyzeLines(input: Input<'analyze'>, engine: LentEngine): Promise<string> {
  const given = readPosition(input.position, input.move);
  const { start, moves, searchMoves } = given;
  const { depth, movetime = depth ? LONGEST_SEARCH_MS : DEFAULT_MOVETIME_MS } = input;
  const request = { start, moves, lines: input.lines, searchMoves };
  const analysis = await analyzePosition(engine, { ...request, limits: { depth, movetimeMs: movetime } });
  const rows = analysis.lines.map((line) => {
    const shown = 'mate' in line.score ? line.moves : line.moves.slice(0, MOST_PLIES_SHOWN);
    return `${makeScore(line.score)}  ${makeNumberedLine(analysis.position, shown)}`;
  });
  const [best] = analysis.lines;
  const verdict = best && `${input.move ? 'After this move' : 'With the best move'}: ${describeScore(best.score)}.`;
  const legend = verdict ? [`${verdict} Depth ${analysis.depth}, scores from White's side:`] : [];
  return [...headingOf(given), ...legend, ...rows].join('\n');
}

export async function explainInWords(input: Input<'explain'>, engine: LentEngine): Promise<string> {
  const given = readPosition(input.position, input.move);
  const history = { start: given.start, moves: given.moves };
  const result = await explanationResult(history, { engine }, given.searchMoves?.[0]);
  return [...headingOf(given), makeExplanationText(result)].join('\n');
}
