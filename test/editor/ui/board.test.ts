import { describeAlone } from '../board/alone';
import { describeAnalysis } from '../board/analysis';
import { BoardDriver } from '../board/driver';
import { FILES } from '../board/files';
import { describeFit } from '../board/fit';
import { describeKeeping } from '../board/keeping';
import { describeLearning } from '../board/learning';
import { describeText } from '../board/text';
import { useWorkbench } from '../use-workbench';

const editor = useWorkbench({
  files: FILES,
  settings: {
    // A lens that appears late would move the text from under a click.
    'editor.codeLens': false,
    'files.autoSave': 'afterDelay',
    'files.autoSaveDelay': 20,
    'plyline.repertoire.white': 'white.pgn',
    'plyline.board.analysisSeconds': 0.3,
  },
  viewport: { width: 1500, height: 900 },
});
const board = new BoardDriver(editor);

// One sitting in one window, as starting an editor is slow: each test goes on from where the last one left the board.
describeText(board);
describeAnalysis(board);
describeLearning(board);
describeFit(board);
describeKeeping(board);
describeAlone(board);
