// Games amid prose with no braces, as in a forum post or a mail.

import type { Range } from '../../text/edit';
import type { Steps } from '../../text/steps';
import type { ReadOptions } from '../game';
import { pastedGames } from '../pasted-games';
import { parseGameInSteps } from '../read/parse';
import { hasErrors } from '../tree';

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
    const end = start + read.length - (AFTER_LAST_MOVE.exec(read.slice(-20))?.[0].length ?? 0);
    const game = yield* parseGameInSteps(text.slice(start, end), options);
    const rest = text.slice(end, proseStart + 100).trimStart();
    const isCutShort = /\d/.test(text.slice(end, proseStart)) || (!game.result && STARTS_AS_MOVES.test(rest));
    if (hasErrors(game) || isCutShort) return [];
    games.push({ start, end });
  }
  return games;
}
