import { setTimeout } from 'node:timers/promises';
import { parsePgn } from 'chessops/pgn';
import { reportGame } from '../../src/analysis/report';
import { Board } from '../../src/board/board';
import type { Editor } from '../../src/board/editor';
import { DEFAULT_PREFERENCES } from '../../src/board/saved-state';
import type { BoardEngines } from '../../src/board/search/searches';
import { Position } from '../../src/chess/position';
import type { Engine } from '../../src/engine/engine';
import { gamesOf } from '../../src/language/document-games';
import { createEngine } from '../../src/node/create-engine';
import { allMoves } from '../../src/pgn/tree';
import { ScriptedCollection } from '../../test/board/scripted-collection';
import { MemoryDocument } from '../../test/language/memory-document';
import { WORKER_PATH } from '../script';
import { makeRepertoire } from './commands/inputs';

const STEPS = 200;

async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** What a very large game costs the extension host, with the engine hidden. */
export async function run(): Promise<void> {
  const text = `${makeRepertoire(Position.start(), 10)}*`;
  const peerMs = await cpuMs(() => parsePgn(text));
  const document = new MemoryDocument(text);
  let bytes = 0;
  let positionId = 0;
  const editor: Partial<Editor> = {
    post(message) {
      bytes += JSON.stringify(message).length;
      if (message.type === 'view') positionId = message.parts.position?.id ?? positionId;
    },
    collection: new ScriptedCollection(),
    analysisSeconds: () => 0,
    openDocument: async () => document,
    whyNotEditable: async () => undefined,
    moveCursor() {},
    highlight() {},
    reportOf: (_, { game }) => reportGame(game),
  };
  const create = (): Engine => createEngine({ workerPath: WORKER_PATH });
  const board = new Board(editor as Editor, { create } as BoardEngines, { ...DEFAULT_PREFERENCES, engine: 'hidden' });

  const openMs = await cpuMs(async () => {
    board.followCursor({ document, offset: () => text.length >> 1, cause: 'hand' });
    await board.receive({ type: 'ready' });
    while (positionId === 0) await setTimeout(1);
  });
  const moves = allMoves(gamesOf(document).gameAt(0).game).length;
  console.log(
    `${moves} moves, ${Math.round(text.length / 1000)} kB; chessops reads the text, without the rules, in ${peerMs.toFixed(0)} ms of CPU`,
  );
  console.log(`open: ${openMs.toFixed(0)} ms (${(openMs / peerMs).toFixed(1)}x), ${Math.round(bytes / 1000)} kB sent`);

  bytes = 0;
  const stepMs = await cpuMs(async () => {
    for (let count = 0; count < STEPS; count++)
      await board.receive({ type: 'step', direction: count % 2 ? 'forward' : 'back' });
  });
  console.log(`step: ${(stepMs / STEPS).toFixed(1)} ms, ${(bytes / STEPS / 1000).toFixed(1)} kB sent`);
  await setTimeout(100);
  const editMs = await cpuMs(() => board.receive({ type: 'glyph', positionId, nag: 1 }));
  if (document.text === text) throw new Error('The edit was not made.');
  console.log(`check an edit, make it and read the game again: ${editMs.toFixed(0)} ms`);
  board.dispose();
}
