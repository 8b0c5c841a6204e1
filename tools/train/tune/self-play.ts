// Short games between two searches in this process. Most moves of a whole game are played when nothing is at stake. So
// these begin where a lead may or may not win, and end as soon as that is settled.

import { currentPosition, type History, historyFrom, withMove } from '../../../src/chess/history';
import { outcomeOf } from '../../../src/chess/outcome';
import type { Color } from '../../../src/chess/piece';
import type { Position } from '../../../src/chess/position';
import { clampedCentipawns } from '../../../src/chess/score';
import type { Random } from '../../random';
import type { Search } from '../direct-search';
import { positionsOf } from '../starts';

export interface Terms {
  /** For each move. */
  readonly nodes: number;
  /** Scores the start and the end. A player's own score would reward a setting for being hopeful. */
  readonly referee: Search;
}

// In centipawns. A lead of `EVEN_CHANCE` is taken to win half of the games, and `SPREAD` says how fast that changes.
const EVEN_CHANCE = 125;
const SPREAD = 45;
const CONTESTED = 60;
const DRAWN = 35;
const WON = 250;
const SETTLED_PLIES = 3;
const MOST_PLIES = 40;
const GLANCE_NODES = 1500;
const MOST_TRIES = 1000;

function scoreOf(history: History, referee: Search, nodes: number): number {
  const [line] = referee({ ...history, limits: { nodes }, fresh: true }).lines;
  return line ? clampedCentipawns(line.score) : 0;
}

export const isContested = (start: Position, { referee, nodes }: Terms): boolean =>
  [GLANCE_NODES, nodes].every(
    (limit) => Math.abs(Math.abs(scoreOf(historyFrom(start), referee, limit)) - EVEN_CHANCE) <= CONTESTED,
  );

export function contestedStart(games: readonly string[], random: Random, terms: Terms): Position {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const [start] = random.shuffled(positionsOf(random.pick(games)));
    if (start && isContested(start, terms)) return start;
  }
  throw new Error('These games have too few positions in which one side is about a pawn ahead.');
}

const chanceToWin = (centipawns: number): number => 1 / (1 + Math.exp((EVEN_CHANCE - centipawns) / SPREAD));

function isSettled(leads: readonly number[]): boolean {
  const last = leads.slice(-SETTLED_PLIES);
  return last.length === SETTLED_PLIES && (Math.max(...last) < DRAWN || Math.min(...last) > WON);
}

/** From 1 if White wins to -1 if Black does. */
function playGame(players: Record<Color, Search>, start: Position, { referee, nodes }: Terms): number {
  const leads: number[] = [];
  for (let history = historyFrom(start); ; ) {
    const outcome = outcomeOf(history.start, history.moves);
    if (outcome) return { white: 1, draw: 0, black: -1 }[outcome.winner ?? 'draw'];
    if (leads.length === MOST_PLIES || isSettled(leads)) {
      const score = scoreOf(history, referee, 2 * nodes);
      return chanceToWin(score) - chanceToWin(-score);
    }
    const search = players[currentPosition(history).turn];
    const [line] = search({ ...history, limits: { nodes }, fresh: leads.length < 2 }).lines;
    if (line?.moves[0] === undefined) throw new Error('A search gave no move.');
    leads.push(Math.abs(clampedCentipawns(line.score)));
    history = withMove(history, line.moves[0]);
  }
}

/** Plays the position with both colours. Returns the first one's expected wins less its losses. */
export const playPair = (first: Search, second: Search, start: Position, terms: Terms): number =>
  playGame({ white: first, black: second }, start, terms) - playGame({ white: second, black: first }, start, terms);
