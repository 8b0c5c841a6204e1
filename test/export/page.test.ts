import { describe, expect, it } from 'vitest';
import { markdownPage, pgnPage, whyTooLarge } from '../../src/export/page';
import { finish } from '../../src/text/steps';
import { plyline } from '../engines';

const page = (text: string) => finish(pgnPage(text, 'Games')).html;
const notesPage = (text: string, title: string) => finish(markdownPage(text, title)).html;
const body = (html: string) => html.slice(html.indexOf('<main>'), html.indexOf('</main>'));
const diagrams = (html: string) => [...html.matchAll(/to move: (\S+)/g)].map(([, board]) => board);

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
const PUZZLE = '[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n{Mate in one. [#]} 1. Ra8# 1-0\n';

describe('a PGN', () => {
  it('has a diagram where a comment asks for one, and no command in its text', () => {
    const html = body(page('1. e4 {[%clk 0:03:00] A start. [#]} e5 *'));
    expect(diagrams(html)).toEqual([START, 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR']);
    expect(html).toContain('A start.');
    expect(html).not.toMatch(/\[#\]|%clk/);
  });

  it("does not repeat Black's number after a comment that it leaves out", () => {
    const text = body(page('1. e4 {[%clk 0:03:00]} 1... e5 2. Nf3 {Good.} 2... Nc6 *')).replace(/<[^>]*>/g, '');
    expect(text.replace(/\s+/g, ' ')).toContain('1. e4 e5 2. Nf3 Good. 2... Nc6');
  });

  it('has a diagram before each turning point', () => {
    const html = body(page('1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Qh5 {[%eval -0.2]} Ke7 {[%eval #1]} 3. Qxe5# 1-0'));
    expect(diagrams(html)).toEqual([START, 'rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR']);
    expect(html).toMatch(/Turning point: 2\.\.\. ?Ke7\?\?/);
  });

  it('gives a puzzle away nowhere but in its closed solution', () => {
    const html = body(page(PUZZLE.repeat(3)));
    expect(html.match(/<details><summary>Solution/g)).toHaveLength(3);
    const open = html.replace(/<details><summary>Solution.*?<\/details>/g, '');
    expect(open).toContain('Mate in one.');
    expect(open).not.toMatch(/Ra8|1-0/);
  });

  it('shows a faulty game as far as it is legal, and names the fault on the page and in the terminal', () => {
    const { status, out, err } = plyline(['export', '-'], '1. e4 e5\n2. Ke3 Nc6 *');
    expect([status, err]).toEqual([1, expect.stringMatching(/^<stdin>:2:4: .*Ke3/)]);
    expect(body(out).match(/data-move=/g)).toHaveLength(2);
    expect(out).toMatch(/class="problem">[^<]*Ke3/);
  });
});

it.each([
  '{one}\n[Event "?"]\n{two}\n[Site "?"]\n\n1. e4 {three} 1-0 {four}',
  'Chapter one, two\n\n[Event "?"]\n\n1. e4 {three} *\n\nAnd four.',
  '{one}\n[FEN "8/8/8/8/8/8/8/8 w"]\n\n{two} 1. Ra8 {three} * {four}',
  '[Variant "Atomic"]\n\n{one} 1. e4 {two} (1. d4 {three}) * {four}',
  '{one}\n[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w"]\n\n{two} 1. Ra8# {three} 1-0 {four}',
  '{one two three four}',
  'Only one, two, three and four words.',
])('keeps every word of %j', (text) => {
  for (const html of [page(text), notesPage(`\`\`\`pgn\n${text}\n\`\`\``, 'Notes')]) {
    expect(body(html).replace(/<[^>]*>/g, ' ')).toMatch(/\bone\b.*\btwo\b.*\bthree\b.*\bfour\b/s);
    expect(body(html)).not.toMatch(/>\[(?:Event|Site|FEN|Variant)|>\*</);
  }
});

it.each([
  ['Ra8#', 'Rb8#'],
  ['1. Ra8#', 'Ra9#'],
  ['Ra8#', 'Ra7 Kf8 2. Rb8#'],
  ['6k1', '6k2'],
])('a puzzle keeps its solution closed where %s is mistyped as %s', (right, wrong) => {
  const text = PUZZLE.replace(right, wrong);
  for (const make of [() => pgnPage(text, 'Games'), () => markdownPage(`\`\`\`pgn\n${text}\`\`\``, 'Notes')]) {
    const { html, errors } = finish(make());
    expect(errors).toHaveLength(1);
    expect(body(html)).toMatch(/Mate in one.*class="problem".*<details><summary>Solution.*R[ab][89]#/);
    expect(body(html).replace(/<details><summary>Solution.*?<\/details>/, '')).not.toMatch(/R[ab][789]|1[-–]0/);
  }
});

it('keeps a solution closed that an open comment has taken in', () => {
  const html = body(page(PUZZLE.replace('}', '')));
  expect(html).toContain('Ra8#');
  expect(html.replace(/<details><summary>Solution.*?<\/details>/, '')).not.toContain('Ra8');
});

it('draws every position of a long fence', () => {
  expect(diagrams(notesPage(`\`\`\`fen\n${`${START} w\n`.repeat(60)}\`\`\``, 'Notes'))).toHaveLength(60);
});

it('refuses a text that asks for more boards than a browser can hold', () => {
  const refusals = [100, 20_001].map((count) => finish(whyTooLarge(`1. e4 {${'[#] '.repeat(count)}} *`)));
  expect(refusals).toEqual([undefined, expect.stringContaining('at most 20000')]);
});

it('draws the fences of Markdown amid its text, and takes its title', () => {
  const html = notesPage(
    `# Lesson\n\nSome *words*.\n\n\`\`\`fen\n${START} w\n\`\`\`\n\n\`\`\`pgn\n${PUZZLE}\`\`\`\n`,
    'file',
  );
  expect(html).toContain('<title>Lesson</title>');
  expect(html).toContain('<em>words</em>');
  expect(diagrams(body(html))).toEqual([START, '6k1/5ppp/8/8/8/8/8/R3K3']);
});

it("keeps a user's text as text, and loads nothing", () => {
  const markup = '<img src=x onerror=alert(1)></script>';
  const game = `[White "${markup}"]\n[Event "${markup}"]\n\n1. e4 {${markup}} (1. d4 ${markup}) *`;
  const notes = `# ${markup}\n\n${markup} [a](javascript:alert(1)) ![b](https://example.org/b.png)\n\n\`\`\`pgn\n${game}\n\`\`\``;
  for (const html of [finish(pgnPage(game, markup)).html, notesPage(notes, markup)]) {
    expect(html).toContain('onerror=alert(1)');
    expect(html).not.toMatch(/<img|href="javascript/);
    expect(html.match(/<\/script>/g)).toHaveLength(1);
  }
});

it('keeps the last letter of a comment that is never closed', () => {
  expect(body(page('1. e4 {a fine move')).match(/>a fine \w+/g)).toEqual(['>a fine move']);
});
