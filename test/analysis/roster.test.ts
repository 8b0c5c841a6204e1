import { expect, test } from 'vitest';
import { describeMeaning, Roster } from '../../src/analysis/roster';

function rosterOf(names: string): Roster {
  const roster = new Roster();
  for (const name of names.split('|')) roster.add(name, '');
  return roster;
}

test.each([
  ['bob', 'bob|Bob|evil_bob|bob-2', 'Bob|bob', ''],
  ['bob', 'evil_bob|ann', 'evil_bob', ''],
  ['evil_bob', 'evil_bob|evil-bob|bob_evil|bob', 'evil_bob', ''],
  ['Zhang', 'Zhang,Di|Zhang,Zhi|Zhangli', 'Zhang,Di|Zhang,Zhi', ''],
  ['Li Chao', 'Li Chao|Li Chao b', 'Li Chao', 'Li Chao b'],
  ['Wang, Li', 'Wang, Li|Li, Wang', 'Wang, Li', 'Li, Wang'],
  ['Wang Yu', 'Wang Yu|Wang Yue', 'Wang Yu', 'Wang Yue'],
  ['Marta Lindqvist', 'Lindqvist, Marta|Lindqvist,M|Lindqvist,K', 'Lindqvist, Marta|Lindqvist,M', ''],
  ['Marta Lindqvist', 'M. Lindqvist', 'M. Lindqvist', ''],
  ['Marta Lindqvist', 'Lindqvist, Marta|Lindqvist,M|Lindqvist, Mats', 'Lindqvist, Marta', 'Lindqvist,M'],
  ['Lindqvist,M', 'Lindqvist, Marta|Lindqvist,M', 'Lindqvist, Marta|Lindqvist,M', ''],
  ['Lindqvist,M', 'Lindqvist, Marta|Lindqvist,M|Lindqvist, Mats', 'Lindqvist,M', 'Lindqvist, Marta|Lindqvist, Mats'],
  ['Vladislav Kovalev', 'Kovalev,Vl', '', 'Kovalev,Vl'],
  ['Jens Grünwald', 'Gruenwald, Jens|Grunwald,J|GM Grünwald, Jens', 'GM Grünwald, Jens|Gruenwald, Jens|Grunwald,J', ''],
  ['Gruenwald', 'Grünwald, Jens', 'Grünwald, Jens', ''],
  ['Soren Weiss', 'Weiß, Søren', 'Weiß, Søren', ''],
  ['Stockfish 1.6', 'Stockfish 1.6|Stockfish 6.1', 'Stockfish 1.6', ''],
  ['丁立人', '丁立人|王皓', '丁立人', ''],
])('%s among %s', (wanted, all, names, similar) => {
  const meaning = rosterOf(all).meaningOf(wanted);
  expect([meaning.names.join('|'), meaning.similar.join('|')]).toEqual([names, similar]);
});

test('whoever is pooled is named, and one plain player is not', () => {
  const roster = rosterOf('Zhang,Di|Zhang,Zhi|Tal, Mikhail');
  expect(describeMeaning('Zhang', roster.meaningOf('Zhang'))).toContain('"Zhang,Di" and "Zhang,Zhi"');
  expect(describeMeaning('Tal', roster.meaningOf('Tal'))).toBe('');
});

test('a picker lists a player once, with the games that choosing them gives', () => {
  const roster = rosterOf('Lindqvist,M|Lindqvist,M|Lindqvist, Marta|bob|bob|evil_bob|Gruenwald, Jens');
  const listed = (search: string) => roster.players(search).map(({ name, games }) => `${name} ${games}`);
  expect(listed('')).toEqual(['Lindqvist, Marta 3', 'bob 2', 'Gruenwald, Jens 1', 'evil_bob 1']);
  expect(listed('grünw')).toEqual(['Gruenwald, Jens 1']);
});
