// Which language's piece letters a game is written in. Its letters narrow the choice, and the rules make it.

import { moveTo } from '../../chess/move';
import { ALL_LETTERS, type Letters, languageName, roleOfLetter } from '../../chess/notation/letters';
import { makeSan } from '../../chess/notation/san';
import { parseWrittenMove } from '../../chess/notation/syntax';
import { STEP_SIZE, type Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Game, MoveNode, Problem, ProblemCode } from '../game';
import { Lexer } from '../lex/lexer';
import { allMoves, findTag } from '../tree';

/** Reads the game in one set of letters. A `doubt` stops its line, if it is an error, and is listed with the rest. */
export type ReadIn = (letters: Letters, doubt?: Problem) => Steps<Game>;

/** How often each piece letter is written. */
type Counts = Map<string, number>;

interface Attempt {
  readonly game: Game;
  readonly moves: readonly MoveNode[];
}

export const UNREAD_MOVE: readonly ProblemCode[] = ['illegal-move', 'ambiguous-move', 'foreign-notation', 'not-a-move'];
/** A knight's move in Dutch, and a pawn's in English. */
const MOVE_WITH_P = /(?<![A-Za-z])[Pp][a-h1-8]?[-x:]?[a-h][1-8]/;
/** `2. Rf3` alone is far more often a slip for `Nf3` than a game in Finnish. */
const LEAST_MOVES_WITH_ENGLISH_LOOKS = 2;

const hasUnreadMove = ({ problems }: Game): boolean => problems.some(({ code }) => UNREAD_MOVE.includes(code));
const textOf = ({ text }: Game, { start, end }: MoveNode): string => text.slice(start, end);

function* countLetters(text: string): Steps<{ inMainLine: Counts; anywhere: Counts }> {
  const [inMainLine, anywhere]: [Counts, Counts] = [new Map(), new Map()];
  for (let lexer = new Lexer(text), tokens = 1; lexer.next(); tokens++) {
    if (tokens % STEP_SIZE === 0) yield;
    const written = lexer.kind === 'move' ? parseWrittenMove(text.slice(lexer.start, lexer.end)) : undefined;
    if (written?.kind !== 'move') continue;
    for (const letter of written.pieceLetters) {
      for (const counts of lexer.depth === 0 ? [inMainLine, anywhere] : [anywhere]) {
        counts.set(letter, (counts.get(letter) ?? 0) + 1);
      }
    }
  }
  return { inMainLine, anywhere };
}

const countKnown = (counts: Counts, letters: Letters): number =>
  [...counts].reduce((sum, [letter, count]) => sum + (roleOfLetter(letters, letter) ? count : 0), 0);

/** All the items with the highest score, in their order. */
function best<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  return items.filter((_, index) => scores[index] === Math.max(...scores));
}

/** Of the sets that give the game's letters the same meanings, only the first. */
function distinct(sets: readonly Letters[], counts: Counts): Letters[] {
  const meanings = sets.map((letters) => [...counts.keys()].map((letter) => roleOfLetter(letters, letter)).join());
  return sets.filter((_, index) => meanings.indexOf(meanings[index] ?? '') === index);
}

/** Whoever writes `P` for a pawn does so every time. */
const hasBarePawnMove = ({ game, moves }: Attempt): boolean => moves.some((node) => /^[a-h]/.test(textOf(game, node)));

function ambiguity({ game, moves }: Attempt, rival: Attempt): Problem | undefined {
  const index = moves.findIndex(({ move }, at) => move !== rival.moves[at]?.move);
  const [node, other] = [moves[index], rival.moves[index]];
  if (!node || !other) return undefined;
  const meaning = ({ before, move }: MoveNode, { letters }: Game): string =>
    `${makeSan(before, move)} with ${languageName(letters)} piece letters`;
  const message =
    `${excerpt(textOf(game, node))} is ambiguous: it means ${meaning(node, game)} and ${meaning(other, rival.game)}, ` +
    'and the game reads as well in both. Name the language with --letters or the setting plyline.pgn.letters.';
  return { severity: 'error', code: 'ambiguous-letters', start: node.start, end: node.end, message };
}

/** For a game that English cannot read, though it has no letter that English lacks. */
function englishLooks({ game, moves }: Attempt, english: Attempt): Problem | undefined {
  const node = moves.find(({ move }, at) => move !== english.moves[at]?.move);
  if (!node) return undefined;
  const message =
    `${excerpt(textOf(game, node))} was read as ${makeSan(node.before, node.move)}, since the game is legal with ` +
    `${languageName(game.letters)} piece letters and not with English ones. Say so with --letters, or correct the move.`;
  return { severity: 'warning', code: 'doubtful-letters', start: node.start, end: node.end, message };
}

/** A `P` that was read as a pawn, among pawn moves with no letter, where a knight could make the move too. */
function strayP(english: Attempt): Problem | undefined {
  const { game, moves } = english;
  const isKnightsToo = (node: MoveNode): boolean => {
    const written = parseWrittenMove(textOf(game, node));
    const target = written?.kind === 'move' && /p/i.test(written.initial) && written.exact?.targets[0];
    return typeof target === 'number' && node.before.legalMovesTo('knight', target).length > 0;
  };
  const node = hasBarePawnMove(english) ? moves.find(isKnightsToo) : undefined;
  if (!node) return undefined;
  const san = makeSan(node.before, node.move);
  const message = `${excerpt(textOf(game, node))} was read as a pawn's move, though P is a knight in Dutch. Write ${san}, if that is the move.`;
  return {
    severity: 'warning',
    code: 'doubtful-letters',
    start: node.start,
    end: node.end,
    message,
    suggestions: [san],
  };
}

/**
 * The same game in French or Portuguese, whose king is an `R`, if it reads as well as in English. Only a game from a
 * set-up position is short enough for that.
 */
function* readAsKingMoves(english: Game, readIn: ReadIn): Steps<Game | undefined> {
  if (english.letters !== 'english' || !findTag(english.tags, 'FEN') || hasUnreadMove(english)) return undefined;
  const first = allMoves(english).find(({ start }) => english.text[start] === 'R');
  if (!first?.before.legalMovesTo('king', moveTo(first.move)).length) return undefined;
  for (const letters of ['french', 'portuguese'] as const) {
    const game = yield* readIn(letters);
    if (!hasUnreadMove(game) && game.problems.length <= english.problems.length) return game;
  }
  return undefined;
}

/** Standard PGN is English, so that reading stands, with a warning. */
function* withKingsInDoubt(english: Game, readIn: ReadIn): Steps<Game> {
  const game = yield* readAsKingMoves(english, readIn);
  const doubt = game && ambiguity({ game: english, moves: allMoves(english) }, { game, moves: allMoves(game) });
  if (!doubt) return english;
  const message = doubt.message.replace('Name the', 'It was read as English. Name the');
  return yield* readIn('english', { ...doubt, severity: 'warning', code: 'doubtful-letters', message });
}

/**
 * Reads a game in the set of letters that makes the most of it legal. A game that is legal in the `named` set, or in
 * standard English where none is named, is read once. English is tried beside a named set, as databases mix the two.
 */
export function* readInBestLetters(text: string, readIn: ReadIn, named?: Letters): Steps<Game> {
  const first = yield* readIn(named ?? 'english');
  const mayBeDutch = !named && MOVE_WITH_P.test(text);
  if (!first.start || named === 'english') return first;
  if (!hasUnreadMove(first) && !mayBeDutch) return named ? first : yield* withKingsInDoubt(first, readIn);

  const { inMainLine, anywhere } = yield* countLetters(text);
  const allowed: readonly Letters[] = named ? [named, 'english'] : ALL_LETTERS;
  const fitting = best(allowed, (letters) => countKnown(inMainLine, letters));
  const sets = best(fitting, (letters) => countKnown(anywhere, letters));
  const usual: Attempt = { game: first, moves: allMoves(first) };
  const attempts: Attempt[] = [];
  for (const letters of distinct(sets, anywhere)) {
    const game = letters === first.letters ? first : yield* readIn(letters);
    attempts.push({ game, moves: allMoves(game) });
  }
  const longest = best(attempts, ({ game }) => game.mainLine.moves.length);
  const [chosen = usual, rival] = best(longest, ({ moves }) => moves.length);
  const withDoubt = function* ({ game }: Attempt, doubt: Problem | undefined): Steps<Game> {
    return doubt ? yield* readIn(game.letters, doubt) : game;
  };
  if (named) return chosen.game;

  if (chosen.game === first) {
    const dutch = longest.find(({ game }) => game.letters === 'dutch');
    if (!dutch || dutch.moves.length < chosen.moves.length) return yield* withDoubt(usual, strayP(usual));
    return hasBarePawnMove(usual) ? dutch.game : yield* withDoubt(usual, ambiguity(usual, dutch));
  }
  if (sets.includes('english') && chosen.game.letters !== 'dutch') {
    const isConvincing =
      !hasUnreadMove(chosen.game) && countKnown(anywhere, 'english') >= LEAST_MOVES_WITH_ENGLISH_LOOKS;
    return isConvincing && !rival ? yield* withDoubt(chosen, englishLooks(chosen, usual)) : first;
  }
  // Pawn moves with capitals, such as `Dxe5`, can fit another language's letters better than English ones.
  if (chosen.moves.length < usual.moves.length && !hasUnreadMove(first)) return first;
  return yield* withDoubt(chosen, rival && ambiguity(chosen, rival));
}
