// Games amid prose with no braces, as in a forum post or a mail.

import type { Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import type { ReadOptions } from '../game';
import { pastedGames } from '../pasted-games';
import { parseGameInSteps } from '../read/parse';
import { extentEnd, hasErrors } from '../tree';

/** A word with a digit, or one that the moves go on after, is a mistyped move. */
const STARTS_AS_MOVES = /^[^\s\d]*(?:\d|\s+(?:\d+\.|[KQRBN]?[a-h]?x?[a-h][1-8]|O-O))/;
const AFTER_LAST_MOVE = /(?<=[\dO+#=QRBN!?*)}½])[\s,.:;("“'-]+(?:\p{L}['’]?\s*)?$/u;

/** The games of a post, as hover and annotation find them. Empty unless each is legal and only prose follows it. */
export function* gamesInPost(text: string, options?: ReadOptions): Steps<Range[]> {
  const games: Range[] = [];
  for (const { start, end: proseStart } of pastedGames(text)) {
    const whole = yield* parseGameInSteps(text.slice(start, proseStart), options);
    // The prose may start with a word of one letter, a bracket or a smiley.
    const read = text.slice(start, start + (whole.mainLine.unread?.start ?? proseStart - start));
    const game = yield* parseGameInSteps(read.slice(0, -20) + read.slice(-20).replace(AFTER_LAST_MOVE, ''), options);
    const last = game.mainLine.moves.at(-1);
    const end = start + (last && !game.result ? extentEnd(last) : game.text.length);
    // The prose may start with a number, which is then no move's.
    const rest = text.slice(end, proseStart + 100).replace(/^\s*(?:\d+\.*\s*)?/, '');
    const isCutShort = /[a-h]\d/.test(text.slice(end, proseStart)) || (!game.result && STARTS_AS_MOVES.test(rest));
    if (hasErrors(game) || isCutShort) return [];
    games.push({ start, end });
  }
  return games;
}
