import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { positionIn, showFile, showUntitled, until } from '../documents';

const MATE_IN_ONE = '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1';
const GAME = '[Event "Club"]\n\n1. e4 e5 2. Nf3 (2. f4 exf4 {sharp}) 2... Nc6 *\n';
const KINGS_GAMBIT = 'rnbqkbnr/pppp1ppp/8/8/4Pp2/8/PPPP2PP/RNBQKBNR w KQkq - 0 3';

/** The position's hover on the first `text`: its words, its picture, and the FEN of that picture. */
async function hover({ document }: vscode.TextEditor, text: string) {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    positionIn(document, text),
  );
  const valuesOf = ({ contents }: vscode.Hover) => contents.map((part) => (part as vscode.MarkdownString).value).join();
  const found = hovers.find((candidate) => /Chess diagram|Not a valid position/.test(valuesOf(candidate)));
  if (!found) return undefined;
  const html = valuesOf(found);
  return {
    html,
    // The count is there once another file's test has indexed the workspace, and is tested with the collection.
    words: html
      .replace(/Reached in \d+ of your games/, '')
      .replace(/(<[^>]*>|&nbsp;| )+/g, ' ')
      .trim(),
    fen: /alt="Chess diagram: ([^"]*)"/.exec(html)?.[1],
    svg: atob(/base64,([^"]*)/.exec(html)?.[1] ?? ''),
    covers: document.getText(found.range),
  };
}

async function withSetting(name: string, value: unknown, body: () => Promise<void>) {
  const settings = vscode.workspace.getConfiguration('plyline');
  await settings.update(name, value, true);
  try {
    await body();
  } finally {
    await settings.update(name, undefined, true);
  }
}

describe('the hover', () => {
  it('gives the diagram, the arrow, the score, its meaning, the line, the depth and two links', async () => {
    const shown = await hover(await showFile('hover.py', `fen = "${MATE_IN_ONE}"\n`), '5ppp');
    assert.match(
      shown?.words ?? '',
      /^#1 · White mates in 1 White to move .*1\. Ra8# is checkmate\. 1\. Ra8# Depth \d+ · Plyline Open board · Search deeper$/,
    );
    assert.equal(shown?.covers, MATE_IN_ONE);
    assert.match(shown?.svg ?? '', /translate\(20 300\) rotate\(-90\.0\)/);
    assert.match(shown?.svg ?? '', /y="0" width="14" height="320" fill="#fafafa"/);
  });

  it("gives the score from White's side when Black is to move", async () => {
    const shown = await hover(await showUntitled('r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30'), '5PPP');
    assert.match(shown?.words ?? '', /^#-1 · Black mates in 1 Black to move .*30\.\.\. Ra1# /);
  });

  it('is deeper at a later look', async () => {
    const editor = await showUntitled('r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 10');
    const depth = async () => Number(/Depth (\d+)/.exec((await hover(editor, 'bppp'))?.words ?? '')?.[1]);
    const first = await depth();
    await until(async () => (await depth()) > first);
  });

  it('shows the position after a move, in a variation too, and nothing on a comment or a tag', async () => {
    const editor = await showFile('hover.pgn', GAME);
    const inVariation = await hover(editor, 'exf4');
    assert.deepEqual([inVariation?.fen, inVariation?.covers], [KINGS_GAMBIT, 'exf4']);
    assert.match(inVariation?.words ?? '', /White to move after 2\.\.\. exf4 .*3\. /);
    assert.equal((await hover(editor, 'Nc6'))?.fen, 'r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3');
    assert.equal(await hover(editor, 'sharp'), undefined);
    assert.equal(await hover(editor, 'Club'), undefined);
  });

  it('works on a game that is pasted into an untitled file, plain text or a Markdown fence', async () => {
    assert.equal((await hover(await showUntitled(GAME), 'exf4'))?.fen, KINGS_GAMBIT);
    assert.equal((await hover(await showFile('hover.txt', `Dear Ann,\n\n${GAME}`), 'exf4'))?.fen, KINGS_GAMBIT);
    const fenced = await showFile('hover.md', `# Notes\n\n\`\`\`pgn\n${GAME}\`\`\`\n`);
    assert.equal((await hover(fenced, 'exf4'))?.fen, KINGS_GAMBIT);
  });

  it("reads a game's FEN tag, and a FEN in its comments", async () => {
    const editor = await showFile('hover-tag.pgn', `[FEN "${MATE_IN_ONE}"]\n\n1. Ra8# {not ${KINGS_GAMBIT}} 1-0\n`);
    assert.equal((await hover(editor, '5ppp'))?.fen, MATE_IN_ONE);
    assert.equal((await hover(editor, '4Pp2'))?.fen, KINGS_GAMBIT);
    assert.equal((await hover(editor, 'Ra8#'))?.words, '1–0 White wins by checkmate Open board');
  });

  it('notes a repetition beside the analysis', async () => {
    const editor = await showUntitled('position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8');
    assert.match((await hover(editor, 'startpos'))?.words ?? '', /Depth \d+ .* Draw by threefold repetition/);
  });

  it('says what is wrong with a FEN, and what it repaired', async () => {
    const editor = await showUntitled('8/5pp1/8/8/8/8/3R4/4K3 w - - 0 1\n4k3/8/8/8/8/8/7P/4K3 w Q - 0 1');
    assert.equal((await hover(editor, '5pp1'))?.words, 'Not a valid position. Black has no king.');
    assert.match((await hover(editor, '7P'))?.words ?? '', /Search deeper .*castl/i);
  });

  it('finds a FEN in the middle of a minified 5 MB line', async () => {
    const padding = '{"path":"a/b/c/d/e/f/g/h","date":"2026/01/02"},'.repeat(54_000);
    const editor = await showFile('hover.log', `${padding}"${MATE_IN_ONE}",${padding}`);
    assert.equal((await hover(editor, '5ppp'))?.covers, MATE_IN_ONE);
    assert.equal(await hover(editor, 'b/c/d'), undefined);
    assert.equal(await hover(editor, '01/02'), undefined);
  });

  it('follows its settings', async () => {
    const editor = await showUntitled(MATE_IN_ONE);
    await withSetting('hover.enabled', false, async () => assert.equal(await hover(editor, '5ppp'), undefined));
    await withSetting('hover.orientation', 'black', async () =>
      assert.match((await hover(editor, '5ppp'))?.svg ?? '', /#plyline-wr" x="280" y="0"/),
    );
    await withSetting('algorithm', 'minimax', async () =>
      assert.match((await hover(editor, '5ppp'))?.words ?? '', /Depth \d+ · minimax/),
    );
  });

  it("keeps its diagram when the engine fails, and shows the engine's name as text", async () => {
    const editor = await showUntitled(MATE_IN_ONE);
    await withSetting('engine.path', 'no-such-<b>engine', async () => {
      const shown = await hover(editor, '5ppp');
      assert.equal(shown?.fen, MATE_IN_ONE);
      assert.match(shown?.html ?? '', /no-such-&#60;b&#62;engine/);
    });
  });
});
