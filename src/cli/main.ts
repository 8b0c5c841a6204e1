import { Command } from 'commander';
import { version } from '../../package.json';
import { exitOnSignals, reportFailure } from './exit';

const program = new Command('plyline')
  .description('Chess analysis for your own files. A FILE may be - for standard input.')
  .version(version)
  .showHelpAfterError('(add --help for the usage)')
  .addHelpText('after', '\nExit status: 0 done, 1 the input has errors or the engine failed, 2 wrong usage.')
  .exitOverride()
  .hook('preAction', (_program, command) => {
    if (command.opts().engine !== undefined) exitOnSignals();
  });

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== 'EPIPE') reportFailure(error);
  process.exit();
});

program.parseAsync().catch(reportFailure);
