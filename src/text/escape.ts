/** Makes text show literally in a hover or tooltip, on one line: no links, markup, HTML or `$(icon)`s. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/**
 * Makes text show literally in a notification or a progress message. These turn `[label](command:...)` into a live
 * link and know no escape character, so an invisible space is put between the two halves.
 */
export function escapeNotification(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** Makes text show literally in the status bar or a picker, which turn `$(name)` into an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}

/** Makes text show literally inside HTML, on one line. */
export function escapeHtml(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[&<>"'$\\]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Text with its escapes undone, and the way between its offsets and those of the original. */
export interface Unescaped {
  readonly text: string;
  toOriginal(offset: number): number;
  fromOriginal(offset: number): number;
}

/** As links, string literals and HTML spell the characters in and around a FEN. */
const ESCAPE = /%(?:25)?([23][\da-fA-F])|\\(?:u00|x)([23][\da-fA-F])|&#x(2[fF]);|\\{1,4}([/nrt])|&nbsp;/g;

const BACKSLASHED: Record<string, string> = { '/': '/', n: '\n', r: '\n', t: '\t' };

/** Undoes `%2F`, `\/`, `\n` and their like, each of which becomes one character. */
export function unescapeText(original: string): Unescaped {
  // For each escape: where it ends in the result, and how much shorter the result is by then.
  const shifts: { end: number; lost: number }[] = [];
  let lost = 0;
  const text = original.replace(ESCAPE, (whole: string, ...groups: (string | undefined)[]) => {
    const [percent, unicode, entity, letter, index] = groups;
    lost += whole.length - 1;
    shifts.push({ end: Number(index) + whole.length - lost, lost });
    const hex = percent ?? unicode ?? entity;
    return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (BACKSLASHED[letter ?? ''] ?? ' ');
  });
  return {
    text,
    toOriginal: (offset) => offset + (shifts.findLast(({ end }) => end <= offset)?.lost ?? 0),
    fromOriginal: (offset) => offset - (shifts.findLast(({ end, lost }) => end + lost <= offset)?.lost ?? 0),
  };
}
