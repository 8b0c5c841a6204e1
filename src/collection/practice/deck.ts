// What there is to practise in a file: its puzzles, or the positions of a repertoire.
import { isUsualStart } from '../../analysis/verdict';
import { makeFen } from '../../chess/fen/fen';
import { makeUci, NULL_MOVE } from '../../chess/move';
import { type Color, opposite } from '../../chess/piece';
import type { Game, MoveNode } from '../../pgn/game';
import { continuations } from '../../pgn/tree';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { isAnswer } from '../repertoire/repertoire';

/** One question. It stands before `answers[0]`, in game number `index` of its file. */
export interface Card {
  /** The position and the answer, so that progress outlives any edit that leaves those two alone. */
  readonly key: string;
  readonly game: Game;
  readonly index: number;
  /** A puzzle has one, and goes on along its main line. A repertoire may give several. */
  readonly answers: readonly [MoveNode, ...MoveNode[]];
}

export interface Deck {
  /** In the order of the file. */
  readonly cards: readonly Card[];
  /** Absent for puzzles, where whoever is to move solves. */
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

export function* puzzleDeck(games: readonly Game[]): Steps<Deck> {
  const cards = new Map<string, Card>();
  for (const [index, game] of games.entries()) {
    const card = isPuzzle(game) ? cardOf(game, index, game.mainLine.moves[0] as MoveNode) : undefined;
    if (card && !cards.has(card.key)) cards.set(card.key, card);
    if (index % STEP_SIZE === 0) yield;
  }
  return { cards: [...cards.values()], repliesTo: () => [] };
}

/** A position is one card, however many lines reach it. What follows a move that is no answer is left out. */
export function* repertoireDeck(games: readonly Game[], side: Color): Steps<Deck> {
  const cards = new Map<string, ReturnType<typeof cardOf>>();
  const replies = new Map<string, MoveNode[]>();
  let count = 0;
  for (const [index, game] of games.entries()) {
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

/** A repertoire has one move for its own side and several for the other. Where neither shows, it is `usual`'s. */
export function* guessRepertoire(games: readonly Game[], usual: Color): Steps<Deck> {
  const choices = ({ cards }: Deck): number => cards.reduce((sum, { answers }) => sum + answers.length - 1, 0);
  const [own, other] = [yield* repertoireDeck(games, usual), yield* repertoireDeck(games, opposite(usual))];
  return choices(other) < choices(own) ? other : own;
}
