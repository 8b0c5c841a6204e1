import { callsBad } from '../../analysis/verdict';
import type { History } from '../../chess/history';
import { type Move, NULL_MOVE } from '../../chess/move';
import type { Letters } from '../../chess/notation/letters';
import { makeNumberedLine } from '../../chess/notation/san';
import { type Color, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Game, MoveNode, ReadOptions } from '../../pgn/game';
import { parseGameInSteps } from '../../pgn/read/parse';
import { splitGamesInSteps } from '../../pgn/read/split';
import { continuations, errorsOf, pathTo } from '../../pgn/tree';
import type { Range } from '../../text/edit';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { listOf } from '../../text/words';
import type { Departure, PreparedMove } from '../collection';

/** A move as it is written in a repertoire's file, with the moves before it, or else the start of a game there. */
export interface Route {
  readonly uri: string;
  /** From the start of the file. */
  readonly offset: number;
  readonly letters: Letters;
  /** After the move. */
  readonly position: Position;
  readonly move?: Move;
  readonly previous?: Route;
}

export type MoveRoute = Required<Route>;

export function lineOf(route: Route): History {
  const moves: Move[] = [];
  let at = route;
  for (; at.previous; at = at.previous) moves.push(at.move as Move);
  return { start: at.position, moves: moves.reverse() };
}

/** A move of the repertoire's own side. Its range counts from the start of its file. */
export interface Answer extends Range, MoveRoute {
  /** With its number, in its game's letters. */
  readonly written: string;
}

interface Entry {
  /** Where the position first comes with a continuation, or else where it first comes. */
  route: Route;
  readonly moves: Move[];
  /** The first place at which each different move is the first choice. */
  readonly answers: Answer[];
}

/** Why a game of a repertoire's file was not read to its end. */
export interface Flaw {
  readonly uri: string;
  readonly offset: number;
  readonly message: string;
}

/** Who left a repertoire of `side` at the last position of it that a game reached. */
export function whoLeft(side: Color, turn: Color, prepared: readonly Move[], played?: Move): Departure['by'] {
  if (played === undefined) return 'nobody';
  if (prepared.length === 0) return 'end-of-line';
  return turn === side ? 'player' : 'opponent';
}

const MOST_NAMED_MOVES = 4;

/** A move marked `?` or `??` shows what not to play. */
export const isAnswer = (node: MoveNode): boolean => !node.glyphs.some(({ nag }) => callsBad(nag));

/** The positions that one side has prepared, from any number of files, joined by transposition. */
export class Repertoire {
  /** Each different move of each position, where it is first written. A move comes after those that lead to it. */
  readonly moves: MoveRoute[] = [];
  readonly flaws: Flaw[] = [];
  private readonly entries = new Map<string, Entry>();

  constructor(readonly side: Color) {}

  *read(uri: string, text: string, options?: ReadOptions): Steps<void> {
    for (const { start, end } of yield* splitGamesInSteps(text)) {
      yield* this.add(yield* parseGameInSteps(text.slice(start, end), options), uri, start);
      yield;
    }
  }

  /** The rival answers of each position that has some. Alternatives written side by side are meant, and are none. */
  conflicts(): Answer[][] {
    return [...this.entries.values()].map(({ answers }) => answers).filter(({ length }) => length > 1);
  }

  /** By a position's key. */
  get positions(): ReadonlyMap<string, { readonly route: Route; readonly moves: readonly Move[] }> {
    return this.entries;
  }

  /** Whether the opponent's move leads to a position with an answer, by whatever order that is written. */
  answers(position: Position, reply: Move): boolean {
    return Boolean(this.entries.get(position.play(reply).key)?.moves.length);
  }

  /** The own moves of a position, or the replies there that have an answer. O(legal moves). */
  preparedAt(position: Position): PreparedMove[] {
    const { side } = this;
    const moves =
      position.turn === side
        ? (this.entries.get(position.key)?.moves ?? [])
        : position.legalMoves().filter((reply) => this.answers(position, reply));
    return moves.map((move) => ({ side, move }));
  }

  /** Absent if the game has no position of this repertoire. O(moves). */
  departure({ start, moves }: History): Departure | undefined {
    const positions = [start];
    for (const move of moves) positions.push((positions.at(-1) as Position).play(move));
    const ply = positions.findLastIndex(({ key }) => this.entries.has(key));
    const position = positions[ply];
    const entry = position && this.entries.get(position.key);
    if (!position || !entry) return undefined;

    const { side } = this;
    const [name, played, expected] = [`${sideName(side)} repertoire`, moves[ply], entry.moves];
    const by = whoLeft(side, position.turn, expected, played);
    const move = played === undefined ? '' : makeNumberedLine(position, [played]);
    const left = `${sideName(position.turn)} left your ${name} with ${move}.`;
    const text = {
      nobody: `The game has not left your ${name}.`,
      'end-of-line': `Your ${name} ends before ${move}.`,
      player: `${left} You had prepared ${nameMoves(position, expected, 'or')}.`,
      opponent: `${left} You had prepared for ${nameMoves(position, expected, 'and')}.`,
    }[by];
    return { side, ply, by, text, uri: entry.route.uri, offset: entry.route.offset };
  }

  private *add(game: Game, uri: string, offset: number): Steps<void> {
    const { start, mainLine, letters } = game;
    const [error] = errorsOf(game);
    if (error) this.flaws.push({ uri, offset: offset + error.start, message: error.message });
    if (!start || mainLine.moves.length === 0) return;
    const pending: [Route, MoveNode?][] = [[{ uri, offset: offset + mainLine.start, letters, position: start }]];
    for (let count = 1, work = pending.pop(); work; work = pending.pop(), count++) {
      const [route, node] = work;
      const { position } = route;
      const isOwnTurn = position.turn === this.side;
      const next = continuations(game, node)
        .filter((each) => each.move !== NULL_MOVE && (!isOwnTurn || isAnswer(each)))
        .map((each): [MoveRoute, MoveNode] => [
          { uri, offset: offset + each.start, letters, position: each.after, move: each.move, previous: route },
          each,
        ]);
      const entry = this.entries.get(position.key) ?? { route, moves: [], answers: [] };
      this.entries.set(position.key, entry);
      if (entry.moves.length === 0 && next.length > 0) entry.route = route;
      for (const [each] of next) {
        if (entry.moves.includes(each.move)) continue;
        entry.moves.push(each.move);
        this.moves.push(each);
      }
      const [answer, choice] = next[0] ?? [];
      if (isOwnTurn && answer && choice && isNewAnswer(entry.answers, choice)) {
        const written = makeNumberedLine(position, [choice.move], letters);
        entry.answers.push({ ...answer, start: answer.offset, end: offset + choice.end, written });
      }
      for (const each of next.toReversed()) pending.push(each);
      if (count % STEP_SIZE === 0) yield;
    }
  }
}

export function nameMoves(position: Position, moves: readonly Move[], conjunction: string, letters?: Letters): string {
  const named = moves.slice(0, MOST_NAMED_MOVES).map((each) => makeNumberedLine(position, [each], letters));
  if (moves.length > named.length) named.push(`${moves.length - named.length} more`);
  return listOf(named, conjunction);
}

/** A line that repeats a position and then plays on has not changed its mind. */
function isNewAnswer(answers: readonly Answer[], choice: MoveNode): boolean {
  if (answers.length === 0) return true;
  if (answers.some(({ move }) => move === choice.move)) return false;
  const { key } = choice.before;
  return !pathTo(choice).some((node) => node !== choice && node.before.key === key);
}
