import type { Edit } from '../../text/edit';
import type { Game, MoveNode } from '../game';
import { glyphSymbol } from '../glyphs';
import { insertAfter, remove } from './splice';

/** The glyphs that may be written as a suffix: `!`, `?`, `!!`, `??`, `!?` and `?!`. */
const LAST_SUFFIX = 6;

/** A move has at most one glyph for how good it is, and one for who stands better. */
const groupOf = (nag: number): number => (nag <= 9 ? -1 : nag <= 21 ? -2 : nag);

/** Takes the glyph off the move if it is there. Otherwise puts it on, in place of any that it contradicts. */
export function toggleGlyph(game: Game, node: MoveNode, nag: number): Edit[] {
  const same = node.glyphs.filter((glyph) => glyph.nag === nag);
  if (same.length > 0) return same.map((glyph) => remove(game, glyph));

  const [rival, ...others] = node.glyphs.filter((glyph) => groupOf(glyph.nag) === groupOf(nag));
  if (!rival) {
    if (nag <= LAST_SUFFIX) return [{ start: node.end, end: node.end, text: glyphSymbol(nag) }];
    return [insertAfter(game, node, Math.max(node.end, node.glyphs.at(-1)?.end ?? 0), `$${nag}`)];
  }
  const { start, end } = rival;
  const isSuffix = start === node.end && game.text[start] !== '$';
  const nagText = (isSuffix ? ` $${nag}` : `$${nag}`) + (/\d/.test(game.text.charAt(end)) ? ' ' : '');
  const text = isSuffix && nag <= LAST_SUFFIX ? glyphSymbol(nag) : nagText;
  return [{ start, end, text }, ...others.map((glyph) => remove(game, glyph))];
}
