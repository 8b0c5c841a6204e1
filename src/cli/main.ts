import { Command } from 'commander';
import { version } from '../../package.json';
import { addAnalyzeCommand } from './analyze';
import { addAnnotateCommand } from './annotate';
import { addCheckCommand } from './check';
import { addConvertCommand } from './convert';
import { addBenchCommand } from './engine/bench';
import { addPerftCommand } from './engine/perft';
import { addUciCommand } from './engine/uci';
import { addEpdCommand } from './epd';
import { addExplainCommand } from './explain';
import { addExploreCommand } from './explore';
import { addExportCommand } from './export';
import { addFindCommand } from './find';
import { addFetchCommand } from './games/fetch';
import { addMergeCommand } from './games/merge';
import { addRepertoireCommand } from './games/repertoire';
import { addInsightsCommand } from './insights';
import { addMcpCommand } from './mcp/command';
import { addPuzzlesCommand } from './puzzles';
import { addReportCommand } from './report';
import { addReviewCommand } from './review';
import { addStripCommand } from './strip';
import { exitOnSignals, guardConsole, printable, reportFailure } from './terminal/exit';
import { restartsWithSmallMemories } from './terminal/small-memories';

guardConsole();

const program = new Command('plyline')
  .description('Chess analysis for your own files. A FILE may be - for standard input.')
  .version(version)
  .showHelpAfterError('(add --help for the usage)')
  .addHelpText('after', '\nExit status: 0 done, 1 the input has errors or the engine failed, 2 wrong usage.')
  .configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) })
  .exitOverride()
  .hook('preAction', (_program, command) => {
    if (command.opts().engine !== undefined) exitOnSignals();
  });

addAnalyzeCommand(program);
addExplainCommand(program);
addAnnotateCommand(program);
addStripCommand(program);
addCheckCommand(program);
addConvertCommand(program);
addReviewCommand(program);
addReportCommand(program);
addFetchCommand(program);
addFindCommand(program);
addExploreCommand(program);
addMergeCommand(program);
addRepertoireCommand(program);
addInsightsCommand(program);
addPuzzlesCommand(program);
addExportCommand(program);
addEpdCommand(program);
addPerftCommand(program);
addUciCommand(program);
addMcpCommand(program);
addBenchCommand(program);

// With nobody left to read them, messages are dropped and the work goes on.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

if (!restartsWithSmallMemories()) program.parseAsync().catch(reportFailure);
