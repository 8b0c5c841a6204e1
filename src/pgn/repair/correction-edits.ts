import { makeSanLine } from '../../chess/notation/san';
import type { Position } from '../../chess/position';
import type { Edit } from '../../text/edit';
import { skipSpacesBack } from '../../text/spacing';
import { excerpt } from '../../text/words';
import { numberValue } from '../read/numbering';
import type { Correction } from './corrections';
import { type Entry, plyOf, type Scoresheet } from './scoresheet';

const numberFor = (ply: number): string => `${ply >> 1}${ply % 2 === 0 ? '.' : '...'}`;
/** A bad word may be glued to the move before it. */
const gapBefore = (text: string, at: number): string => (/[\w+#]/.test(text.charAt(at - 1)) ? ' ' : '');
const startOf = (entry: Entry): number => (entry.number ?? entry).start;

/** The ply of an entry as the sheet counts, which in a game from a FEN may not be as the position does. */
function writtenPly({ entries }: Scoresheet, at: number, position: Position): number {
  const index = entries.findLastIndex((entry, before) => before < Math.max(at, 1) && entry.claimedPly !== undefined);
  const claimed = (entries[index]?.claimedPly ?? Number.NaN) + at - index;
  return claimed % 2 === plyOf(position) % 2 ? claimed : plyOf(position);
}

/** Gives the entries from `from` on, and their variations, the numbers that follow from `firstPly`. */
function renumber({ text, entries }: Scoresheet, from: number, firstPly: number, spacing: string): Edit[] {
  const edits: Edit[] = [];
  let shift = 0;
  entries.slice(from).forEach(({ start, number, claimedPly, innerNumbers }, index) => {
    const ply = firstPly + index;
    const isWhite = ply % 2 === 0;
    if (claimedPly !== undefined) shift = (ply >> 1) - (claimedPly >> 1);
    if (!number && isWhite) edits.push({ start, end: start, text: numberFor(ply) + spacing });
    else if (number && claimedPly !== undefined && claimedPly !== ply) {
      const followsMove = index === 0 || skipSpacesBack(text, number.start) === entries[from + index - 1]?.end;
      const isNeedless = !isWhite && followsMove && !text.slice(number.end, start).trim();
      edits.push(isNeedless ? { start: number.start, end: start, text: '' } : { ...number, text: numberFor(ply) });
    }
    for (const inner of shift === 0 ? [] : innerNumbers) {
      const value = numberValue(text, inner);
      if (value) edits.push({ start: inner.start, end: inner.start + `${value}`.length, text: `${value + shift}` });
    }
  });
  return edits;
}

/** Says what a correction does, and makes it with the smallest edits: comments and glyphs stay where they are. */
export function describeCorrection(
  sheet: Scoresheet,
  { kind, at, removed, moves }: Correction,
  position: Position,
): { action: string; edits: Edit[] } {
  const { text, entries } = sheet;
  const ply = writtenPly(sheet, at, position);
  const sans = makeSanLine(position, moves, sheet.letters);
  const replaced = entries.slice(at, at + removed);
  const words = replaced.map(({ start, end }) => excerpt(text.slice(start, end)));
  if (kind === 'replace' || kind === 'swap') {
    const edits = replaced
      .map(({ start, end }, index) => ({ start, end, text: gapBefore(text, start) + sans[index] }))
      .filter((_, index) => index === 0 || index === removed - 1);
    const first = `${numberFor(ply)} ${words[0]}`;
    const last = `${numberFor(ply + removed - 1)} ${words.at(-1)}`;
    return { action: kind === 'swap' ? `Swap ${first} and ${last}` : `Change ${first} to ${sans[0]}`, edits };
  }

  const numbered = entries.find(({ number }) => number);
  const spacing = numbered && numbered.number?.end === numbered.start ? '' : ' ';
  const renumbering = numbered && sheet.isWhole ? renumber(sheet, at + removed, ply + moves.length, spacing) : [];
  if (kind === 'remove') {
    const edits = replaced.map((entry, index) => {
      const start = startOf(entry);
      const floor = replaced[index - 1]?.end ?? 0;
      return { start: text[start - 1] === ' ' && start > floor ? start - 1 : start, end: entry.end, text: '' };
    });
    return { action: `Remove ${numberFor(ply)} ${words.join(' ')}`, edits: [...edits, ...renumbering] };
  }
  const next = entries[at];
  const start = next ? startOf(next) : text.length;
  const inserted = sans.map((san, index) => {
    const hasNumber = numbered && ((ply + index) % 2 === 0 || (index === 0 && (next?.claimedPly ?? 0) % 2 === 1));
    return `${hasNumber ? numberFor(ply + index) + spacing : ''}${san} `;
  });
  const edits = [{ start, end: start, text: gapBefore(text, start) + inserted.join('') }, ...renumbering];
  return { action: `Insert ${numberFor(ply)} ${sans.join(' ')}`, edits };
}
