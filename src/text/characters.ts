/** Fragments of regular expressions for what word processors and web pages put in place of plain characters. */

/** For use inside a character class: the hyphen, every dash, and the minus sign. */
export const DASHES = '\\-\\u2010-\\u2015\\u2212';

/**
 * For use inside a character class: NUL, which pads DOS files, and Ctrl-Z, which ends them; the soft hyphen, zero-width
 * and direction marks, emoji selectors and the byte order mark.
 */
export const INVISIBLES = '\\x00\\x1a\\u00ad\\u200b-\\u200f\\u202a-\\u202e\\u2060\\u2066-\\u2069\\ufe0e\\ufe0f\\ufeff';

const ANY_DASH = new RegExp(`[${DASHES}]`, 'g');
const ANY_INVISIBLE = new RegExp(`[${INVISIBLES}]`, 'g');

export const withoutInvisibles = (text: string): string => text.replace(ANY_INVISIBLE, '');

/** Drops invisible characters and turns every dash into a hyphen. */
export const plainText = (text: string): string => withoutInvisibles(text).replace(ANY_DASH, '-');

/** In lower case and without accents, for comparing names. */
export const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
