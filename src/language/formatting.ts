import { editsBetween, formatGame } from '../pgn/edit/format';
import type { Edit, Range } from '../text/edit';
import { shifted } from '../text/edit';
import type { Steps } from '../text/steps';
import type { Document } from './document';
import { gamesOf } from './document-games';

/** Formats each game that the range touches, and counts those whose faults forbid it. */
export function* formatGames(
  document: Document,
  { start, end }: Range,
  style: { readonly width: number; readonly lineEnd: '\n' | '\r\n' },
): Steps<{ edits: Edit[]; leftAlone: number }> {
  const games = gamesOf(document);
  const edits: Edit[] = [];
  let leftAlone = 0;
  yield* games.scanPast(end);
  for (let index = 0, span = games.findSpan(0); span && span.start < end; span = games.findSpan(++index)) {
    yield;
    if (span.end <= start) continue;
    const { game, offset } = yield* games.read(index);
    const text = yield* formatGame(game, { ...style, isLast: !games.findSpan(index + 1) });
    if (text === undefined) leftAlone++;
    else for (const edit of editsBetween(game.text, text)) edits.push(shifted(edit, offset));
  }
  return { edits, leftAlone };
}
