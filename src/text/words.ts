/** `a, b and c`, or with another conjunction. */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** `1 game`, `2 games`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const capitalized = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** The rows of a table for a terminal: its first column to the left, and the figures to the right. */
export function inColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
  return rows.map((cells) =>
    cells.map((cell, column) => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0)).join('  '),
  );
}

const EXCERPT_LENGTH = 40;

/** A user's text, cut to fit in a one-line message, with control characters spelt out. */
export function excerpt(text: string): string {
  const start = text.slice(0, EXCERPT_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const visible = start
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u${char.codePointAt(0)?.toString(16).padStart(4, '0')}`);
  return text.length > EXCERPT_LENGTH ? `${visible}...` : visible;
}
