import { VERDICTS, type Verdict } from '../verdict';

/**
 * The mark, `[%pl 4k9fq]`, tells Plyline's text from the user's. It is a stored format, specified in
 * docs/annotation.md: files marked today must strip for ever, so nothing here may change its meaning.
 */
export interface Mark {
  /** The verdict whose glyph was added to the move. */
  readonly glyph?: Verdict;
  /** Whether the number before Black's reply was added. */
  readonly number: boolean;
  /** The white space that was added with the marked text. */
  readonly space: Space;
}

const SPACES = ['before', 'after', 'both'] as const;
export type Space = (typeof SPACES)[number];

/** Crockford's base 32. */
const DIGITS = '0123456789abcdefghjkmnpqrstvwxyz';
const MARK = /\[%pl\s+([0-9a-z])([0-9a-z]{4})\]/;

/** The command that marks `content`, which is all that the checksum guards. */
export function makeMark({ glyph, number, space }: Mark, content: string): string {
  const flags = (glyph ? VERDICTS.indexOf(glyph) + 1 : 0) + (number ? 4 : 0) + 8 * SPACES.indexOf(space);
  const digit = DIGITS.charAt(flags);
  return `[%pl ${digit}${checksum(digit + content)}]`;
}

/**
 * The mark in a comment, if there is one. It is `intact` while the comment, and `preceding` (the moves of a marked
 * line), are still what Plyline wrote.
 */
export function parseMark(commentText: string, preceding = ''): (Mark & { readonly intact: boolean }) | undefined {
  const [command, digit = '', sum] = MARK.exec(commentText) ?? [];
  const flags = DIGITS.indexOf(digit);
  const space = SPACES[flags >> 3];
  if (!command || !space) return undefined;
  const intact = sum === checksum(digit + preceding + commentText.replace(command, ''));
  return { glyph: VERDICTS[(flags & 3) - 1], number: (flags & 4) !== 0, space, intact };
}

/** A comment's text for display. Writing it back makes the comment the user's own. */
export const withoutMark = (commentText: string): string =>
  commentText.replace(new RegExp(`${MARK.source}\\s?`), '').trim();

/** 20 bits of a mixed FNV-1a hash. White space is left out, so that rewrapping changes nothing. */
function checksum(content: string): string {
  const text = content.replace(/\s+/g, '');
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  // FNV leaves the last character out of most high bits until it is mixed once more.
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return [27, 22, 17, 12].map((shift) => DIGITS.charAt((hash >>> shift) & 31)).join('');
}
