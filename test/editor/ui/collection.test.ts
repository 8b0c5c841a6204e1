import { expect, it } from 'vitest';
import { useWorkbench } from '../use-workbench';

// api/collection.test.ts covers the desktop. In a browser the worker has no disk, and is handed every file.
const editor = useWorkbench({
  web: { sharedMemory: false },
  files: {
    'club.pgn': '[White "Ister, Vela"]\r\n\r\n1. d4 Nf6 2. c4 e6 3. Nc3 1-0\r\n',
    'more/league.pgn': '[White "Dovrik, Pell"]\n\n1. c4 e6 2. d4 Nf6 3. g3 0-1\n',
    'plans.md': 'Study rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3 again.\n',
  },
});

it('finds references in a browser, and only then counts games in the hover', async () => {
  await editor().openFile('club.pgn');
  await editor().waitForLenses();
  expect(await (await editor().hover('e6', 'Depth')).innerText()).not.toContain('your games');
  await editor().clickText('e6');
  await editor().runCommand('References: Find All References');
  await editor().page.getByText('3 results in 3 files').waitFor();
  await editor().hover('e6', 'Reached in 2 of your games');
});
