// What there is to practise in a file: its puzzles, or the positions of a repertoire.
import { isUsualStart } from '../../analysis/verdict';
import { makeFen } from '../../chess/fen/fen';
import { makeUci, NULL_MOVE } from '../../chess/move';
import { outcomeOf } from '../../chess/outcome';
import { COLORS, type Color, opposite } from '../../chess/piece';
import type { Game, MoveNode } from '../../pgn/game';
import { continuations, knownTag } from '../../pgn/tree';
import { sumOf } from '../../text/aggregate';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { isAnswer } from '../repertoire/repertoire';

/** One question. It stands before `answers[0]`, in game number `index` of its file. */
export interface Card {
  /** The position and the answer, so that progress outlives any edit that leaves those two alone. */
  readonly key: string;
  readonly game: Game;
  readonly index: number;
  /** A puzzle has one, and goes on along that one's line. A repertoire may give several. */
  readonly answers: readonly [MoveNode, ...MoveNode[]];
}

export interface Deck {
  /** In the order of the file. */
  readonly cards: readonly Card[];
  /** Absent for puzzles, each of which has its own. */
  readonly side?: Color;
  /** In a repertoire, the opponent's replies to an answer, each with the question that it asks. */
  repliesTo(answer: MoveNode): { readonly reply: MoveNode; readonly card: Card }[];
}

function cardOf(game: Game, index: number, answer: MoveNode): Card & { answers: [MoveNode, ...MoveNode[]] } {
  const position = makeFen(answer.before).split(' ', 4).join(' ');
  return { key: `${position} ${makeUci(answer.move, true)}`, game, index, answers: [answer] };
}

const isPuzzle = ({ start, mainLine }: Game): boolean =>
  start !== undefined && !isUsualStart(start) && mainLine.moves.length > 0 && mainLine.moves[0]?.move !== NULL_MOVE;

/** Whether most of the games start from a position of their own. */
export const holdsPuzzles = (games: readonly Game[]): boolean =>
  2 * games.filter(isPuzzle).length > games.filter(({ mainLine }) => mainLine.moves.length > 0).length;

/** The side from which a game is meant to be seen, as a Lichess study writes it. */
const orientationOf = (game: Game): Color | undefined =>
  COLORS.find((color) => color === knownTag(game, 'Orientation')?.toLowerCase());

/**
 * The side to move solves, but for two cases in which the first move only sets the task: it is marked as bad with
 * nothing better beside it, or the puzzle is seen from the other side and that side is not the one mated.
 */
function firstAnswer(game: Game): MoveNode | undefined {
  const { moves } = game.mainLine;
  const [first, last] = [moves[0], moves.at(-1)] as [MoveNode, MoveNode];
  const { turn } = first.before;
  const [own, reply] = [undefined, first].map((node) => continuations(game, node).find(isAnswer));
  const isTurned = orientationOf(game) === opposite(turn) && outcomeOf(last.after)?.winner !== turn;
  return isTurned ? (reply ?? own) : (own ?? reply);
}

export function* puzzleDeck(games: readonly Game[]): Steps<Deck> {
  const cards = new Map<string, Card>();
  for (const [index, game] of games.entries()) {
    const answer = isPuzzle(game) ? firstAnswer(game) : undefined;
    const card = answer && cardOf(game, index, answer);
    if (card && !cards.has(card.key)) cards.set(card.key, card);
    if (index % STEP_SIZE === 0) yield;
  }
  return { cards: [...cards.values()], repliesTo: () => [] };
}

/**
 * A position is one card, however many lines reach it. What follows a move that is no answer is left out, and so are the
 * other side's chapters in a file that has some for each.
 */
export function* repertoireDeck(games: readonly Game[], side: Color): Steps<Deck> {
  const cards = new Map<string, ReturnType<typeof cardOf>>();
  const replies = new Map<string, MoveNode[]>();
  const hasOwn = games.some((game) => orientationOf(game) === side);
  let count = 0;
  for (const [index, game] of games.entries()) {
    if (hasOwn && orientationOf(game) === opposite(side)) continue;
    const pending = continuations(game, undefined).reverse();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (++count % STEP_SIZE === 0) yield;
      const { key, turn } = node.before;
      if (node.move === NULL_MOVE || (turn === side && !isAnswer(node))) continue;
      const known = turn === side ? cards.get(key)?.answers : replies.get(key);
      if (known?.every(({ move }) => move !== node.move)) known.push(node);
      if (!known && turn === side) cards.set(key, cardOf(game, index, node));
      if (!known && turn !== side) replies.set(key, [node]);
      pending.push(...continuations(game, node).reverse());
    }
  }
  const repliesTo: Deck['repliesTo'] = ({ after }) =>
    (replies.get(after.key) ?? []).flatMap((reply) => {
      const card = cards.get(reply.after.key);
      return card ? { reply, card } : [];
    });
  return { cards: [...cards.values()], side, repliesTo };
}

/** A repertoire is seen from its own side, or has one move for that and several for the other. Else it is `usual`'s. */
export function* guessRepertoire(games: readonly Game[], usual: Color): Steps<Deck> {
  const seenFrom = (side: Color): number => games.filter((game) => orientationOf(game) === side).length;
  const named = COLORS.find((side) => seenFrom(side) > seenFrom(opposite(side)));
  if (named) return yield* repertoireDeck(games, named);
  const choices = ({ cards }: Deck): number => sumOf(cards, ({ answers }) => answers.length - 1);
  const [own, other] = [yield* repertoireDeck(games, usual), yield* repertoireDeck(games, opposite(usual))];
  return choices(other) < choices(own) ? other : own;
}
