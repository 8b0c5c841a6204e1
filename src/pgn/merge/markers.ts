// The lines that git writes around a conflict.

import type { Game, Problem } from '../game';
import type { Versions } from './three-way';

const OUTER_MARKER = /(?<=^\ufeff?)(?:<{7}|>{7})(?: .*)?$/gm;
const MARKER = /^\ufeff?([<|>])\1{6}(?: .*)?\s*$|^={7}\s*$/;
const MESSAGE =
  'This is a git conflict marker. Merge the two sides with Merge Conflicts by Moves in the editor, or with `plyline merge --resolve FILE`.';

/** What the reader makes of the text from a marker on is beside the point, so the marker is the only problem there. */
export function blameMarkers(game: Game): Game {
  const { text } = game;
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return game;
  const markers = [...text.matchAll(OUTER_MARKER)].filter(([line], index) => index === 0 || line.startsWith('<'));
  const found = markers.map(({ 0: line, index }): Problem => {
    return { severity: 'error', code: 'conflict-marker', start: index, end: index + line.length, message: MESSAGE };
  });
  const from = markers[0]?.[0].startsWith('>') ? 0 : found[0]?.start;
  if (from === undefined) return game;
  return { ...game, problems: [...game.problems.filter(({ end }) => end <= from), ...found] };
}

/**
 * The three texts that a file with markers stands for. `base` is empty unless every conflict shows it, as git's
 * `diff3` style does. Markers that are missing or out of order give an error.
 */
export function versionsIn(text: string): Versions<string> | { error: string } {
  if (text.search(OUTER_MARKER) < 0) return { error: 'This file has no conflict markers.' };
  const texts = { base: '', ours: '', theirs: '' };
  let part: keyof typeof texts | undefined;
  let [conflicts, bases, opened] = [0, 0, 0];
  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    const marker = MARKER.test(line) ? line.replace('\ufeff', '').charAt(0) : '';
    if (marker === '<' && !part) [part, opened, conflicts] = ['ours', index, conflicts + 1];
    else if (marker === '|' && part === 'ours') [part, bases] = ['base', bases + 1];
    else if (marker === '=' && part && part !== 'theirs') part = 'theirs';
    else if (marker === '>' && part === 'theirs') part = undefined;
    else if (marker === '<' || marker === '>') {
      return { error: `The conflict marker on line ${index + 1} is out of order. Undo the edits to that conflict.` };
    } else for (const name of part ? [part] : (['base', 'ours', 'theirs'] as const)) texts[name] += line;
  }
  if (part) return { error: `The conflict that starts on line ${opened + 1} has no >>>>>>> line to end it.` };

  return bases === conflicts ? texts : { ...texts, base: '' };
}
