// Finds what the mark lists for one move among what is now written after it.

import type { Letters } from '../../chess/notation/letters';
import type { Score } from '../../chess/score';
import type { Range } from '../../text/edit';
import { type Entry, insideOf, type Variation, withoutSpaces } from './entries';
import type { Note } from './mark';
import { hashOfKeys, writtenKey } from './move-keys';

/** Other programs respell 0.30 as 0.3 or +0.30. Anything more, such as a depth, makes it another evaluation. */
const EVALUATION = /\[%eval\s+(#?)([+-]?\d*\.?\d+)\s*\]/y;

/** Those of an entry's comments that Plyline could have written. */
export function evaluationsOf(text: string, { comments }: Entry): (Range & { readonly score: Score })[] {
  const found: (Range & { score: Score })[] = [];
  for (const comment of comments) {
    for (let start = comment.start; start < comment.end; start++) {
      if (text[start] !== '[') continue;
      EVALUATION.lastIndex = start;
      const match = EVALUATION.exec(text);
      if (!match) continue;
      const value = Number(match[2]);
      const cp = Math.round(value * 100);
      if (cp / 100 === value)
        found.push({ start, end: EVALUATION.lastIndex, score: match[1] ? { mate: value } : { cp } });
      start = EVALUATION.lastIndex - 1;
    }
  }
  return found;
}

const isSame = (one: Score, other: Score): boolean =>
  'cp' in one ? 'cp' in other && one.cp === other.cp : 'mate' in other && one.mate === other.mate;

export const findEvaluation = (text: string, entry: Entry, score: Score): Range | undefined =>
  evaluationsOf(text, entry).find((each) => isSame(each.score, score));

const BASE = 0x9e3779b1;

/** A polynomial, so that it can slide along a comment. It shows every change of a single character. */
export function hashOfWords(words: string): number {
  let hash = 0;
  for (let index = 0; index < words.length; index++) hash = (Math.imul(hash, BASE) + words.charCodeAt(index)) | 0;
  return hash >>> 0;
}

/** O(the length of the comments). */
export function findNote(
  text: string,
  { comments }: { readonly comments: readonly Range[] },
  { length, hash }: Note,
): Range | undefined {
  for (const comment of comments) {
    const inside = insideOf(text, comment);
    const words = withoutSpaces(text.slice(inside.start, inside.end));
    let [sliding, weight] = [0, 1];
    for (let index = 0; index < words.length; index++) {
      sliding = (Math.imul(sliding, BASE) + words.charCodeAt(index)) | 0;
      if (index < length) weight = Math.imul(weight, BASE);
      else sliding = (sliding - Math.imul(weight, words.charCodeAt(index - length))) | 0;
      if (sliding >>> 0 !== hash || index + 1 < length) continue;
      let [start, end] = [0, inside.start];
      for (let place = 0; place <= index; end++) {
        if (text[end] === words[place] && place++ === index + 1 - length) start = end;
      }
      return { start, end };
    }
  }
  return undefined;
}

/** As written counts too: after an edit to earlier moves, the same words can have another key, or none. */
export function findLine(text: string, { variations }: Entry, hash: number, letters: Letters): Variation | undefined {
  return variations.findLast(
    ({ moves }) =>
      moves &&
      (hashOfKeys(moves.map((move) => writtenKey(text, move, letters))) === hash ||
        hashOfKeys(moves.map(({ key }) => key ?? '')) === hash),
  );
}
